package dev.forewarn.notification.incident;

import static java.util.Objects.requireNonNull;

import dev.forewarn.events.NoticeEvent;
import dev.forewarn.events.NoticeKind;
import dev.forewarn.events.Wording;
import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.events.id.IncidentId;
import dev.forewarn.events.id.NoticeId;
import dev.forewarn.events.id.TeamId;
import dev.forewarn.lifecycle.access.Actor;
import dev.forewarn.notification.incident.IncidentFact.IncidentOpened;
import dev.forewarn.notification.notice.NoticeContent;
import dev.forewarn.notification.notice.NoticeSeverity;
import dev.forewarn.notification.notice.Notices;
import dev.forewarn.platform.decision.Aggregates;
import dev.forewarn.platform.decision.Decisions;
import dev.forewarn.platform.log.LoggedEvent;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Opens and resolves incidents, and sends their alerts. Each step is idempotent, so a crash loses nothing. */
@Component
public class Incidents {

    private final Aggregates<Incident> incidents;
    private final Notices notices;
    private final Decisions decisions;

    /** @param consumer null for the owner */
    private record Addressee(TeamId team, @Nullable ConsumerId consumer, NoticeSeverity severity) {}

    Incidents(Notices notices, Decisions decisions) {
        this.incidents = decisions.aggregates("incident", Incident.class, Incident::new);
        this.notices = notices;
        this.decisions = decisions;
    }

    /** Opens an incident or adds consumers to it, and alerts everyone who has not been alerted yet. */
    public void open(IncidentOpened fact) {
        IncidentResponse incident = change(fact.incident(), one -> one.open(fact));
        notices.decideEach(addressees(incident), to -> alert(incident, to, fact.title()));
    }

    /** Resolves an incident, closes its alerts, which ends their pages, and tells all who were alerted. */
    public void resolve(IncidentId id, String resolution, Instant endedAt) {
        IncidentResponse incident = change(id, one -> one.resolve(resolution, endedAt));
        String title = "Resolved after %s: %s"
                .formatted(Wording.lasting(requireNonNull(incident.duration())), incident.resolution());
        notices.decideEach(addressees(incident), to -> {
            notices.close(alert(incident, to, incident.title()), NoticeEvent.Outcome.RESOLVED);
            tell(incident, to, NoticeKind.INFO, title);
        });
    }

    public boolean exists(IncidentId id) {
        return find(id).isPresent();
    }

    Optional<IncidentResponse> find(IncidentId id) {
        return incidents.ask(id, IncidentResponse::of);
    }

    List<IncidentResponse> changedBy(List<LoggedEvent> events) {
        return incidents.changedBy(events, IncidentResponse::of);
    }

    private IncidentResponse change(IncidentId id, Consumer<Incident> change) {
        decisions.decide(Actor.SYSTEM, () -> change.accept(incidents.load(id)));
        return find(id).orElseThrow();
    }

    private NoticeId alert(IncidentResponse incident, Addressee to, String title) {
        return tell(incident, to, NoticeKind.ALERT, title);
    }

    private NoticeId tell(IncidentResponse incident, Addressee to, NoticeKind kind, String title) {
        NoticeContent content = NoticeContent.of(kind, incident.contract(), null, title)
                .at(to.severity())
                .about(incident.id());
        return notices.tell(incident.id(), to.team(), to.consumer(), content);
    }

    /** A consumer cannot mend the data, so it gets only a warning. An unclaimed reader has no inbox. */
    private static List<Addressee> addressees(IncidentResponse incident) {
        List<Addressee> all = new ArrayList<>(List.of(new Addressee(incident.owner(), null, incident.severity())));
        for (ConsumerId consumer : incident.consumers()) {
            if (consumer.team() != null) {
                all.add(new Addressee(consumer.team(), consumer, NoticeSeverity.WARNING));
            }
        }
        return all;
    }
}
