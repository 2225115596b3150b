package dev.forewarn.simulation.oracle;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The oracle's model of a notice that takes an answer, as its consumer has it in its inbox. */
public final class OracleNotice {
    final String id;
    final String cause;
    final boolean inPlace;
    /** The broken fields that the notice lists, and {@link VersionShape#WHOLE} if it lists a weakened term. */
    final Set<String> told;

    final TreeMap<Instant, String> answers = new TreeMap<>(Map.of(Instant.MIN, ""));

    String consumer;
    Instant deadline;
    boolean open = true;
    boolean reached;

    OracleNotice(StoredFact served) {
        id = served.text("/notice");
        cause = served.text("/letter/cause");
        consumer = served.text("/consumer");
        deadline = served.time("/deadline");
        inPlace = "IN_PLACE".equals(served.optional("/letter/rollout"));
        told = served.list("/letter/findings").stream()
                .map(finding -> finding.required("rule").asString().equals("term-weakened")
                        ? VersionShape.WHOLE
                        : VersionShape.fieldAt(finding.path("path").asString("")))
                .collect(Collectors.toSet());
    }

    public String id() {
        return id;
    }

    public String consumer() {
        return consumer;
    }

    public Instant deadline() {
        return deadline;
    }

    public boolean open() {
        return open;
    }

    boolean ready() {
        return answers.containsValue("READY");
    }

    /** Returns the answers that the registry may be acting on, as it may not have heard of the latest ones yet. */
    Stream<String> possibleAnswers(Instant heardUpTo) {
        Map.Entry<Instant, String> heard = requireNonNull(answers.floorEntry(heardUpTo));
        return answers.tailMap(heard.getKey()).values().stream();
    }

    @Override
    public String toString() {
        return "%s to %s of %s, until %s %s".formatted(id, consumer, told, deadline, answers.values());
    }
}
