package dev.forewarn.simulation;

import dev.forewarn.simulation.SeededRandom.Move;
import dev.forewarn.simulation.oracle.ConsumerNames;
import dev.forewarn.simulation.oracle.OracleLocation;
import dev.forewarn.simulation.oracle.OracleMajor;
import dev.forewarn.simulation.oracle.OracleNotice;
import dev.forewarn.simulation.world.ApiRequest;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The steps of one contract's consumers, who subscribe, read, look at their inboxes, answer and leave. */
record ConsumerSteps(Scenario stage, SimulatedContract dataset, SeededRandom dice) {
    static final String FLOODER = "flood";

    /** An inbox puts more than ten messages about one contract in its backlog. */
    private static final int FLOOD = 12;

    private static final List<String> CONSUMERS =
            List.of("sales/app", "sales/job", "heir/report", ConsumerNames.EXTERNAL_TEAM + "/feed");

    List<Move> moves() {
        return List.of(
                new Move(10, this::subscribe),
                new Move(3, () -> dataset.subscribe(consumer(), List.of(), Set.of())),
                new Move(12, this::read),
                new Move(1, () -> report(major(), List.of(consumer())).lose(stage)),
                new Move(3, () -> stage.look(dice.among(Scenario.TEAMS), dataset)),
                new Move(12, this::answer));
    }

    void subscribe() {
        OracleMajor major = major();
        List<Integer> majors = Stream.of(major, dice.oneIn(4) ? major() : major)
                .map(OracleMajor::number)
                .toList();
        dataset.subscribe(
                consumer(), majors, dice.someOf(major.latest().fields().keySet()));
    }

    void read() {
        String reader = switch (dice.below(8)) {
            case 0 -> ConsumerNames.UNCLAIMED + "/" + ClaimSteps.STRANGER;
            case 1, 2 -> ConsumerNames.UNCLAIMED + "/" + ClaimSteps.CONTESTED;
            default -> consumer();
        };
        report(major(), List.of(reader)).send(stage);
    }

    /** Has a reader read one field of the current major. Returns true if Forewarn acknowledged that. */
    boolean readField(String reader, String field) {
        OracleMajor major = dataset.ledger().current();
        return new ReadReport(
                        dataset, major.number(), List.of(reader), Set.of(field), dice.oneIn(2), placeOf(major), null)
                .send(stage);
    }

    /** Reports many new readers at once. All read one field, so that they do not shut every gate. */
    void flood() {
        OracleMajor major = dataset.ledger().current();
        List<String> readers = IntStream.range(0, FLOOD)
                .mapToObj(index -> "rival/" + FLOODER + index)
                .toList();
        Set<String> one = Set.of(dice.among(List.copyOf(major.latest().fields().keySet())));
        new ReadReport(dataset, major.number(), readers, one, true, null, null).send(stage);
    }

    private ReadReport report(OracleMajor major, List<String> readers) {
        Set<String> all = major.latest().fields().keySet();
        Set<String> some = dice.someOf(all);
        return new ReadReport(
                dataset,
                major.number(),
                readers,
                some.isEmpty() ? all : some,
                !some.isEmpty() && !dice.oneIn(5),
                placeOf(major),
                dice.oneIn(15, "warehouse"));
    }

    /** Half of all reports name the table, and the others the contract. */
    private @Nullable OracleLocation placeOf(OracleMajor major) {
        return dice.oneIn(
                2,
                major.latest()
                        .place()
                        .spelled(dice.among(List.of(OracleLocation.Spelling.SHORT, OracleLocation.Spelling.LONG))));
    }

    /** Answers a notice: mostly an open one, and mostly as the team that may answer it. */
    private void answer() {
        boolean any = dice.oneIn(8);
        dice.anyOf(dataset.ledger().notices().stream()
                        .filter(notice ->
                                any || (notice.open() && !notice.consumer().contains(FLOODER)))
                        .toList())
                .ifPresent(notice -> {
                    String answer = dice.among(List.of("READY", "READY", "ACKNOWLEDGED", "OBJECTED"));
                    stage.send(
                            answerer(notice),
                            ApiRequest.to("POST /notices/{}/answers", notice.id())
                                    .with("answer", answer)
                                    .with("leaving", answer.equals("READY") && dice.oneIn(6))
                                    .with("comment", "as we see it"));
                });
    }

    private String answerer(OracleNotice notice) {
        String team = ConsumerNames.teamOf(notice.consumer());
        return team.equals(ConsumerNames.UNCLAIMED) || dice.oneIn(20)
                ? dataset.ledger().owner()
                : team;
    }

    private String consumer() {
        String consumer = dice.among(CONSUMERS);
        return dataset.ledger().handedOver() ? consumer.replace("sales/", "heir/") : consumer;
    }

    private OracleMajor major() {
        return dice.oneIn(2)
                ? dataset.ledger().current()
                : dice.among(dataset.ledger().majors());
    }
}
