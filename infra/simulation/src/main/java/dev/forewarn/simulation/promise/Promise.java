package dev.forewarn.simulation.promise;

import static dev.forewarn.simulation.oracle.Violation.require;
import static java.util.Objects.requireNonNull;

import dev.forewarn.simulation.oracle.Consumers;
import dev.forewarn.simulation.oracle.Fact;
import dev.forewarn.simulation.oracle.Shape;
import dev.forewarn.simulation.oracle.Sources;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** No consumer of this contract is broken without an {@link Excuse}. */
public final class Promise {
    public static final String BROKEN = "A consumer was broken without notice";

    private static final Duration EXTERNAL_NOTICE = Duration.ofDays(30);

    private final Tables tables = new Tables();
    private final RealUses uses = new RealUses();
    private final Map<String, Letter> letters = new LinkedHashMap<>();
    /** The event that let each proposal or deprecation through. */
    private final Map<String, Fact> passings = new HashMap<>();

    private final Map<String, Integer> endingMajors = new HashMap<>();
    private final Teams teams;
    private final Sources sources;
    private final Consumer<Excused> onExcused;
    private int leastNoticeDays = Integer.MAX_VALUE;
    private String lastProposal = "";

    /** One publication or retirement broke this consumer, and was allowed to. */
    public record Excused(String consumer, Excuse excuse) {}

    public Promise(Teams teams, Sources sources, Consumer<Excused> onExcused) {
        this.teams = teams;
        this.sources = sources;
        this.onExcused = onExcused;
    }

    public RealUses uses() {
        return uses;
    }

    /** The fields of a major that can be read now. */
    public Set<String> served(int major) {
        return tables.fieldsOf(major);
    }

    public void take(Fact fact) {
        takeOfConsumers(fact);
        takeOfProducer(fact);
    }

    private void takeOfConsumers(Fact fact) {
        switch (fact.type()) {
            case "SubscriptionChanged", "SubscriptionEnded" ->
                uses.noteSubscription(
                        consumerIn(fact),
                        fact.list("/majors").stream().map(JsonNode::asInt).toList());
            case "TeamHandedOver" -> teams.handedOver(fact.text("/team"), fact.text("/successor"));
            case "NoticeServed" -> {
                if (fact.optional("/deadline") != null) {
                    letters.put(fact.text("/notice"), new Letter(fact));
                }
            }
            case "NoticeReaddressed" -> letterIn(fact).addressee = consumerIn(fact);
            case "NoticeAnswered" -> answered(letterIn(fact), fact);
            case "ConsumerMoved" -> moved(fact);
            case "ReaderGone" -> {
                if (fact.text("/departure").equals("DISMISSED") && fact.optional("/reason") != null) {
                    uses.of(consumerIn(fact)).forEach(use -> use.dismissed = true);
                }
            }
            default -> {}
        }
    }

    private void takeOfProducer(Fact fact) {
        switch (fact.type()) {
            case "ProposalPublished" -> {
                lastProposal = fact.text("/proposal");
                passings.put(lastProposal, fact);
            }
            case "RetirementRequested" -> passings.put(fact.text("/deprecation"), fact);
            case "DeprecationAnnounced" -> {
                if (fact.optional("/target/field") == null) {
                    endingMajors.put(fact.text("/deprecation"), fact.number("/target/major"));
                }
            }
            case "VersionPublished" -> {
                Shape shape = sources.shapeOf(fact.text("/source"));
                tables.publish(shape).forEach(breakage -> judge(breakage, lastProposal, fact));
                leastNoticeDays = Math.min(leastNoticeDays, shape.terms().noticeDays());
            }
            case "MajorRetired" -> retired(fact.number("/major"), fact);
            case "FieldRetired" ->
                judge(
                        tables.retire(fact.number("/major"), Shape.fieldAt(fact.text("/field"))),
                        fact.text("/deprecation"),
                        fact);
            case "DeprecationNoted" -> {
                String field = fact.optional("/field");
                if (field == null) {
                    tables.reinstate(fact.number("/major"));
                } else {
                    tables.reinstate(fact.number("/major"), Shape.fieldAt(field));
                }
            }
            default -> {}
        }
    }

    private void answered(Letter letter, Fact answer) {
        teams.received(letter.id, answer.actor());
        if (answer.text("/answer").equals("READY")) {
            letter.ready = answer;
            Optional.ofNullable(endingMajors.get(letter.cause)).stream()
                    .flatMap(uses::on)
                    .filter(use -> teams.speaksFor(answer.actor(), letter.addressee, use.consumer))
                    .forEach(use -> use.givenUp = true);
        }
    }

    private void moved(Fact fact) {
        int major = fact.number("/target/major");
        if (fact.optional("/target/field") == null
                && !fact.data().path("leaving").asBoolean(false)) {
            tables.newestAfter(major)
                    .ifPresent(successor -> uses.moveOn(consumerIn(fact), major, successor, fact.time("/at")));
        }
    }

    private void retired(int major, Fact fact) {
        Optional<Integer> successor =
                Optional.ofNullable(fact.optional("/replacedBy")).map(Integer::valueOf);
        judge(tables.retire(major, successor), successor.isPresent() ? lastProposal : fact.text("/deprecation"), fact);
        successor.ifPresent(next -> uses.on(major).forEach(use -> use.major = next));
    }

    /** A consumer that was broken no longer depends on those fields, until it subscribes to them or reads them again. */
    private void judge(Breakage breakage, String cause, Fact step) {
        Map<String, Excuse> weakest = new TreeMap<>();
        for (RealUse use : uses.on(breakage.major()).toList()) {
            for (String field : breakage.fields()) {
                if (use.fields.contains(field)) {
                    List<Letter> sent = letters.values().stream()
                            .filter(letter -> letter.cause.equals(cause))
                            .toList();
                    Excuse excuse = excuse(use, field, sent, requireNonNull(passings.get(cause)), step.at());
                    require(excuse != null, BROKEN, use, field, step.type(), cause, sent);
                    weakest.merge(use.consumer, requireNonNull(excuse), BinaryOperator.maxBy(Excuse::compareTo));
                }
            }
            use.fields.removeAll(breakage.fields());
        }
        weakest.forEach((consumer, excuse) -> onExcused.accept(new Excused(consumer, excuse)));
    }

    /** @param passing its owner acts on this answer, so a read that is reported after it comes too late */
    private @Nullable Excuse excuse(RealUse use, String field, List<Letter> sent, Fact passing, Instant now) {
        boolean tooLate = use.evidence != RealUse.Evidence.SUBSCRIPTION && !use.answeredAt.isBefore(passing.at());
        if (!use.acknowledged || tooLate) {
            return Excuse.NO_EVIDENCE;
        }
        if (!passing.at().isBefore(use.countsUntil)) {
            return Excuse.EVIDENCE_LAPSED;
        }
        if (use.givenUp || sent.stream().anyMatch(letter -> letter.names(field) && agreed(letter, use))) {
            return Excuse.AGREED;
        }
        Duration period = teams.external(use.consumer) ? EXTERNAL_NOTICE : Duration.ofDays(leastNoticeDays);
        if (sent.stream()
                .anyMatch(letter -> letter.warnsOfLosing(field)
                        && teams.reached(letter, use.consumer)
                        && !now.isBefore(letter.servedAt.plus(period)))) {
            return Excuse.HAD_ITS_TIME;
        }
        return use.dismissed || passing.givesReason() ? Excuse.REASON_ON_RECORD : null;
    }

    private boolean agreed(Letter letter, RealUse use) {
        Fact ready = letter.ready;
        return ready != null
                && teams.speaksFor(ready.actor(), letter.addressee, use.consumer)
                && !letter.takenBackBy(use, ready.at());
    }

    private Letter letterIn(Fact fact) {
        return requireNonNull(letters.get(fact.text("/notice")));
    }

    private static String consumerIn(Fact fact) {
        return Consumers.firstNameOf(fact.text("/consumer"));
    }
}
