package dev.forewarn.simulation;

import dev.forewarn.simulation.Dice.Move;
import dev.forewarn.simulation.oracle.Consumers;
import dev.forewarn.simulation.oracle.Major;
import dev.forewarn.simulation.oracle.Notice;
import dev.forewarn.simulation.oracle.Place;
import dev.forewarn.simulation.world.Request;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The consumers of one contract, who come, read, look at their inboxes, answer and go. */
record Crowd(Stage stage, Dataset dataset, Dice dice) {
    static final String FLOODER = "flood";

    /** An inbox puts more than ten messages about one contract in its backlog. */
    private static final int FLOOD = 12;

    private static final List<String> CONSUMERS =
            List.of("sales/app", "sales/job", "heir/report", Consumers.EXTERNAL_TEAM + "/feed");

    List<Move> moves() {
        return List.of(
                new Move(10, this::subscribe),
                new Move(3, () -> dataset.subscribe(consumer(), List.of(), Set.of())),
                new Move(12, this::read),
                new Move(1, () -> report(major(), List.of(consumer())).lose(stage)),
                new Move(3, () -> stage.look(dice.among(Stage.TEAMS), dataset)),
                new Move(12, this::answer));
    }

    void subscribe() {
        Major major = major();
        List<Integer> majors = Stream.of(major, dice.oneIn(4) ? major() : major)
                .map(Major::number)
                .toList();
        dataset.subscribe(
                consumer(), majors, dice.someOf(major.latest().fields().keySet()));
    }

    void read() {
        String reader = switch (dice.below(8)) {
            case 0 -> Consumers.UNCLAIMED + "/" + Claimants.STRANGER;
            case 1, 2 -> Consumers.UNCLAIMED + "/" + Claimants.CONTESTED;
            default -> consumer();
        };
        report(major(), List.of(reader)).send(stage);
    }

    /** It reads one field of the current major. Returns true if Forewarn acknowledged that. */
    boolean readField(String reader, String field) {
        Major major = dataset.ledger().current();
        return new Report(dataset, major.number(), List.of(reader), Set.of(field), dice.oneIn(2), placeOf(major), null)
                .send(stage);
    }

    /** Many new readers at once, all of one field, so that they do not shut every gate. */
    void flood() {
        Major major = dataset.ledger().current();
        List<String> readers = IntStream.range(0, FLOOD)
                .mapToObj(index -> "rival/" + FLOODER + index)
                .toList();
        Set<String> one = Set.of(dice.among(List.copyOf(major.latest().fields().keySet())));
        new Report(dataset, major.number(), readers, one, true, null, null).send(stage);
    }

    private Report report(Major major, List<String> readers) {
        Set<String> all = major.latest().fields().keySet();
        Set<String> some = dice.someOf(all);
        return new Report(
                dataset,
                major.number(),
                readers,
                some.isEmpty() ? all : some,
                !some.isEmpty() && !dice.oneIn(5),
                placeOf(major),
                dice.oneIn(15, "warehouse"));
    }

    /** Half of all reports name the table, and the others the contract. */
    private @Nullable Place placeOf(Major major) {
        return dice.oneIn(
                2, major.latest().place().spelled(dice.among(List.of(Place.Spelling.SHORT, Place.Spelling.LONG))));
    }

    /** Mostly an open notice, and mostly by the team that may. */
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
                            Request.to("POST /notices/{}/answers", notice.id())
                                    .with("answer", answer)
                                    .with("leaving", answer.equals("READY") && dice.oneIn(6))
                                    .with("comment", "as we see it"));
                });
    }

    private String answerer(Notice notice) {
        String team = Consumers.teamOf(notice.consumer());
        return team.equals(Consumers.UNCLAIMED) || dice.oneIn(20)
                ? dataset.ledger().owner()
                : team;
    }

    private String consumer() {
        String consumer = dice.among(CONSUMERS);
        return dataset.ledger().handedOver() ? consumer.replace("sales/", "heir/") : consumer;
    }

    private Major major() {
        return dice.oneIn(2)
                ? dataset.ledger().current()
                : dice.among(dataset.ledger().majors());
    }
}
