package dev.forewarn.simulation;

import dev.forewarn.fixture.service.ApiRequest;
import dev.forewarn.simulation.SeededRandom.Move;
import dev.forewarn.simulation.oracle.ConsumerNames;
import dev.forewarn.simulation.oracle.OracleLocation;
import dev.forewarn.simulation.oracle.OracleMajor;
import dev.forewarn.simulation.oracle.OracleNotice;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The steps of one contract's consumers, who subscribe, read, look at their inboxes, answer and leave. */
record ConsumerSteps(Scenario scenario, SimulatedContract contract, SeededRandom random) {
    static final String FLOODER = "flood";

    /** An inbox puts more than ten messages about one contract in its backlog. */
    private static final int FLOOD = 12;

    private static final List<String> CONSUMERS =
            List.of("sales/app", "sales/job", "heir/report", ConsumerNames.EXTERNAL_TEAM + "/feed");

    List<Move> moves() {
        return List.of(
                new Move(10, this::subscribe),
                new Move(3, () -> contract.subscribe(consumer(), List.of(), Set.of())),
                new Move(12, this::read),
                new Move(1, () -> report(major(), List.of(consumer())).lose(scenario)),
                new Move(3, () -> scenario.look(random.among(Scenario.TEAMS), contract)),
                new Move(12, this::answer));
    }

    void subscribe() {
        OracleMajor major = major();
        List<Integer> majors = Stream.of(major, random.oneIn(4) ? major() : major)
                .map(OracleMajor::number)
                .toList();
        contract.subscribe(
                consumer(), majors, random.someOf(major.latest().fields().keySet()));
    }

    void read() {
        String reader = switch (random.below(8)) {
            case 0 -> ConsumerNames.UNCLAIMED + "/" + ClaimSteps.STRANGER;
            case 1, 2 -> ConsumerNames.UNCLAIMED + "/" + ClaimSteps.CONTESTED;
            default -> consumer();
        };
        report(major(), List.of(reader)).send(scenario);
    }

    /** Has a reader read one field of the current major. Returns true if Forewarn acknowledged that. */
    boolean readField(String reader, String field) {
        OracleMajor major = contract.state().current();
        return new ReadReport(
                        contract,
                        major.number(),
                        List.of(reader),
                        Set.of(field),
                        random.oneIn(2),
                        locationOf(major),
                        null)
                .send(scenario);
    }

    /** Reports many new readers at once. All read one field, so that they do not shut every gate. */
    void flood() {
        OracleMajor major = contract.state().current();
        List<String> readers = IntStream.range(0, FLOOD)
                .mapToObj(index -> "rival/" + FLOODER + index)
                .toList();
        Set<String> one =
                Set.of(random.among(List.copyOf(major.latest().fields().keySet())));
        new ReadReport(contract, major.number(), readers, one, true, null, null).send(scenario);
    }

    private ReadReport report(OracleMajor major, List<String> readers) {
        Set<String> all = major.latest().fields().keySet();
        Set<String> some = random.someOf(all);
        return new ReadReport(
                contract,
                major.number(),
                readers,
                some.isEmpty() ? all : some,
                !some.isEmpty() && !random.oneIn(5),
                locationOf(major),
                random.oneIn(15, "warehouse"));
    }

    /** Half of all reports name the table, and the others the contract. */
    private @Nullable OracleLocation locationOf(OracleMajor major) {
        return random.oneIn(
                2,
                major.latest()
                        .location()
                        .spelled(random.among(List.of(OracleLocation.Spelling.SHORT, OracleLocation.Spelling.LONG))));
    }

    /** Answers a notice: mostly an open one, and mostly as the team that may answer it. */
    private void answer() {
        boolean any = random.oneIn(8);
        random.anyOf(contract.state().notices().stream()
                        .filter(notice ->
                                any || (notice.open() && !notice.consumer().contains(FLOODER)))
                        .toList())
                .ifPresent(notice -> {
                    String answer = random.among(List.of("READY", "READY", "ACKNOWLEDGED", "OBJECTED"));
                    scenario.send(
                            answerer(notice),
                            ApiRequest.to("POST /notices/{}/answers", notice.id())
                                    .with("answer", answer)
                                    .with("leaving", answer.equals("READY") && random.oneIn(6))
                                    .with("comment", "as we see it"));
                });
    }

    private String answerer(OracleNotice notice) {
        String team = ConsumerNames.teamOf(notice.consumer());
        return team.equals(ConsumerNames.UNCLAIMED) || random.oneIn(20)
                ? contract.state().owner()
                : team;
    }

    private String consumer() {
        String consumer = random.among(CONSUMERS);
        return contract.state().handedOver() ? consumer.replace("sales/", "heir/") : consumer;
    }

    private OracleMajor major() {
        return random.oneIn(2)
                ? contract.state().current()
                : random.among(contract.state().majors());
    }
}
