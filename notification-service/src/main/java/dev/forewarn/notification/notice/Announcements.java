package dev.forewarn.notification.notice;

import static java.util.Objects.requireNonNull;

import dev.forewarn.events.ContractEvent;
import dev.forewarn.events.DeprecationEvent;
import dev.forewarn.events.Envelope;
import dev.forewarn.events.Finding;
import dev.forewarn.events.NoticeEvent;
import dev.forewarn.events.NoticeKind;
import dev.forewarn.events.ProposalEvent;
import dev.forewarn.events.ReaderEvent;
import dev.forewarn.events.Wording;
import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.events.id.TeamId;
import dev.forewarn.platform.decision.Actor;
import dev.forewarn.platform.messaging.Reaction;
import java.util.List;
import org.springframework.stereotype.Component;

/** Decides who is told of what happened, and who is alerted. */
@Component
class Announcements implements Reaction.Listener {
    private final Notices notices;

    Announcements(Notices notices) {
        this.notices = notices;
    }

    @Override
    public List<Reaction<?>> reactions() {
        return List.of(
                new Reaction<>(
                        ProposalEvent.ProposalOpened.class,
                        (opened, message) -> tell(
                                message,
                                opened.unaffected(),
                                letter(
                                                NoticeKind.INFO,
                                                message,
                                                message.summary() + ". None touches a field that you use.")
                                        .with(opened.findings()))),
                new Reaction<>(ContractEvent.VersionPublished.class, this::published),
                new Reaction<>(ContractEvent.SubscriptionEnded.class, this::unsubscribed),
                new Reaction<>(ProposalEvent.ProposalPublished.class, this::passedTheGate),
                new Reaction<>(
                        ProposalEvent.ProposalWithdrawn.class,
                        (withdrawn, message) -> inform(message, withdrawn.affected())),
                new Reaction<>(NoticeEvent.DeadlinesExtended.class, this::extended),
                new Reaction<>(
                        DeprecationEvent.DeprecationCancelled.class,
                        (cancelled, message) -> inform(message, cancelled.remaining())),
                new Reaction<>(DeprecationEvent.DeprecationCompleted.class, this::retired),
                new Reaction<>(
                        ReaderEvent.ConsumerReturned.class,
                        (returned, message) ->
                                alert(message, List.of(returned.consumer()), returned.owner(), message.summary())),
                new Reaction<>(
                        ReaderEvent.RetiredDataRead.class,
                        (read, message) -> alert(message, List.of(read.consumer()), read.owner(), message.summary())));
    }

    private void published(ContractEvent.VersionPublished published, Envelope message) {
        List<Finding> notable = published.findings().stream()
                .filter(finding -> finding.severity() != Finding.Severity.SAFE)
                .toList();
        if (published.succeeds() != null || !notable.isEmpty()) {
            String changes = notable.isEmpty()
                    ? ""
                    : ": " + Wording.list(notable.stream().map(Finding::message).toList(), "; ");
            tell(
                    message,
                    published.audience(),
                    letter(NoticeKind.INFO, message, message.summary() + changes)
                            .with(notable)
                            .at(notable.isEmpty() ? Severity.INFO : Severity.WARNING));
        }
    }

    /** A team that answers {@code READY} may not expect that to end its subscription, and its notices with it. */
    private void unsubscribed(ContractEvent.SubscriptionEnded ended, Envelope message) {
        if (message.actor().equals(Actor.SYSTEM.name())) {
            String title = message.summary()
                    + ". Subscribe it to the major that it reads now, so that it gets notice of the next change.";
            tell(message, List.of(ended.consumer()), letter(NoticeKind.INFO, message, title));
        }
    }

    private void passedTheGate(ProposalEvent.ProposalPublished published, Envelope message) {
        if (published.override()) {
            alert(message, published.affected(), published.owner(), withReason(message.summary(), message));
        } else {
            List<ConsumerId> passedOver = published.passed().stream()
                    .filter(blocker -> blocker.consumer() != null)
                    .map(blocker -> new ConsumerId(blocker.team(), requireNonNull(blocker.consumer())))
                    .distinct()
                    .toList();
            tell(message, passedOver, letter(NoticeKind.ALERT, message, withReason(message.summary(), message)));
        }
    }

    private void extended(NoticeEvent.DeadlinesExtended extended, Envelope message) {
        notices.decideEach(extended.extensions(), extension -> {
            String title = "The notice to %s now ends on %s"
                    .formatted(extension.consumer().shown(), Wording.of(extension.deadline()));
            notices.tellConsumer(
                    message.id(), extension.consumer(), letter(NoticeKind.INFO, message, withReason(title, message)));
        });
    }

    private void retired(DeprecationEvent.DeprecationCompleted completed, Envelope message) {
        if (completed.override() || !completed.remaining().isEmpty()) {
            String title = "%s was retired%s; %s remained"
                    .formatted(
                            completed.target(),
                            completed.override() ? " by an admin's override" : "",
                            completed.remaining().isEmpty() ? "nobody" : Wording.list(completed.remaining()));
            alert(message, completed.remaining(), completed.owner(), withReason(title, message));
        }
    }

    private void inform(Envelope message, List<ConsumerId> consumers) {
        tell(message, consumers, letter(NoticeKind.INFO, message, withReason(message.summary(), message)));
    }

    private void alert(Envelope message, List<ConsumerId> consumers, TeamId owner, String title) {
        Letter letter = letter(NoticeKind.ALERT, message, title);
        tell(message, consumers, letter);
        notices.decideEach(List.of(owner), team -> notices.tell(message.id(), team, null, letter));
    }

    private void tell(Envelope message, List<ConsumerId> consumers, Letter letter) {
        notices.decideEach(consumers, consumer -> notices.tellConsumer(message.id(), consumer, letter));
    }

    private static Letter letter(NoticeKind kind, Envelope message, String title) {
        return Letter.of(kind, requireNonNull(message.contract()), message.cause(), title);
    }

    private static String withReason(String title, Envelope message) {
        return message.reason() == null ? title : title + ". Reason: " + message.reason();
    }
}
