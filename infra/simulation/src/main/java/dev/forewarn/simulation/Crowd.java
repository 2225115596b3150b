package dev.forewarn.simulation;

import static dev.forewarn.simulation.Stage.ADMIN;
import static dev.forewarn.simulation.Stage.CONTRACT;

import dev.forewarn.simulation.Dice.Move;
import dev.forewarn.simulation.oracle.Consumers;
import dev.forewarn.simulation.oracle.Major;
import dev.forewarn.simulation.oracle.Notice;
import dev.forewarn.simulation.world.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The consumers, who come, read, answer and go, and the admin, who moves them between teams. */
final class Crowd {
    private static final String STRANGER = "stranger";

    private final Stage stage;
    private final Dice dice;
    private final List<String> consumers =
            new ArrayList<>(List.of("sales/app", "sales/job", "heir/report", Consumers.EXTERNAL_TEAM + "/feed"));

    Crowd(Stage stage, Dice dice) {
        this.stage = stage;
        this.dice = dice;
    }

    List<Move> moves() {
        return List.of(
                new Move(10, this::subscribe),
                new Move(3, () -> stage.subscribe(dice.among(consumers), List.of(), Set.of())),
                new Move(12, this::read),
                new Move(12, this::answer),
                new Move(1, () -> stage.send("maker", Request.to("POST /claims").with("pattern", STRANGER))),
                new Move(1, this::dismiss),
                new Move(1, this::transfer));
    }

    void subscribe() {
        Major major = major();
        List<Integer> majors = Stream.of(major, dice.oneIn(4) ? major() : major)
                .map(Major::number)
                .toList();
        stage.subscribe(
                dice.among(consumers),
                majors,
                dice.someOf(major.latest().fields().keySet()));
    }

    void read() {
        Major major = major();
        stage.read(
                dice.oneIn(4) ? Consumers.UNCLAIMED + "/" + STRANGER : dice.among(consumers),
                major.number(),
                dice.someOf(major.first().fields().keySet()),
                dice.oneIn(15, "warehouse"));
    }

    /** A reader that the registry does not know yet. */
    void comeNew() {
        stage.read("heir/newcomer", stage.ledger().current().number(), Set.of(), null);
    }

    /** Mostly an open notice, and mostly by the team that may. */
    private void answer() {
        boolean any = dice.oneIn(8);
        dice.anyOf(stage.ledger().notices().stream()
                        .filter(notice -> any || notice.open())
                        .toList())
                .ifPresent(notice -> stage.send(
                        answerer(notice),
                        Request.to("POST /notices/{}/answers", notice.id())
                                .with("answer", dice.among(List.of("READY", "READY", "ACKNOWLEDGED", "OBJECTED")))
                                .with("comment", "as we see it")));
    }

    private String answerer(Notice notice) {
        String team = Consumers.teamOf(notice.consumer());
        return team.equals(Consumers.UNCLAIMED) || dice.oneIn(20)
                ? stage.ledger().owner()
                : team;
    }

    private void dismiss() {
        stage.send(
                stage.ledger().owner(),
                Request.to("POST /readers/dismissals")
                        .with("contract", CONTRACT)
                        .with("consumer", STRANGER)
                        .with("reason", "a test job"));
    }

    /** The contract, or all that a team has. */
    private void transfer() {
        Request request = Request.to("POST /transfers").with("to", "heir");
        if (dice.oneIn(2)) {
            stage.send(ADMIN, request.with("from", stage.ledger().owner()).with("contract", CONTRACT));
        } else {
            stage.send(ADMIN, request.with("from", "sales"));
        }
        if (stage.ledger().handedOver()) {
            consumers.replaceAll(consumer -> consumer.replace("sales/", "heir/"));
        }
    }

    private Major major() {
        return dice.oneIn(2)
                ? stage.ledger().current()
                : dice.among(stage.ledger().majors());
    }
}
