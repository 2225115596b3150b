package dev.forewarn.simulation;

import dev.forewarn.events.ServiceName;
import dev.forewarn.notification.sender.SendResult.Result;
import dev.forewarn.simulation.SeededRandom.Move;
import dev.forewarn.simulation.oracle.OracleDeprecation;
import dev.forewarn.simulation.oracle.OracleNotice;
import dev.forewarn.simulation.world.World;
import dev.forewarn.simulation.world.WriteFault;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** The steps that no user chooses: time passes, messages are late, repeated or lost, mail fails, and processes die. */
record FaultSteps(Scenario stage, SeededRandom dice) {

    List<Move> time() {
        return List.of(new Move(6, this::jumpToDeadline), new Move(4, this::jumpAnywhere), new Move(2, stage::settle));
    }

    /** Gives the history no mail server, or one that fails for some teams, or one that works. */
    void setUpMail() {
        switch (dice.below(3)) {
            case 0 -> stage.act("no mail server", world -> stage.mail().switchOff());
            case 1 -> Scenario.TEAMS.forEach(this::changeMailbox);
            default -> {}
        }
    }

    List<Move> faults() {
        return List.of(
                new Move(2, () -> changeMailbox(dice.among(Scenario.TEAMS))),
                new Move(1, () -> hold(service())),
                new Move(2, this::repeat),
                new Move(1, () -> stage.act("Kafka loses its data", World::loseKafkasData)),
                new Move(1, () -> stage.kill(service())),
                new Move(4, () -> stage.strike(service(), dice.among(List.of(WriteFault.values())), dice.below(6))),
                new Move(
                        3,
                        () -> stage.act(
                                "restart",
                                world -> List.of(ServiceName.values()).forEach(world::restart))));
    }

    /** Runs steps while one service's events do not reach another, so that their decisions race. */
    void during(Runnable steps) {
        ServiceName service = dice.among(List.of(ServiceName.REGISTRY, ServiceName.MIGRATION, service()));
        String line = dice.among(Stream.of(ServiceName.values())
                        .filter(other -> other != service)
                        .toList())
                .toString();
        hold(service, line);
        steps.run();
        stage.act("release " + line + " at " + service, world -> world.release(service, line));
    }

    /** Lets days pass without ending any fault. */
    void linger() {
        Duration by = Duration.ofDays(1L + dice.below(34));
        stage.act("jump " + by, world -> world.jump(by));
        stage.act("run all", world -> world.run(1000));
    }

    /** Lets time pass, and the services finish their work before and after. */
    void pass(Duration time) {
        stage.act("run all", world -> world.run(1000));
        jump(time);
        stage.act("run all", world -> world.run(1000));
    }

    /** Lets the services do some, all or none of their work between two steps. */
    void breathe() {
        int jobs = dice.among(List.of(0, 3, 10, 1000));
        if (jobs > 0) {
            stage.act("run " + jobs, world -> world.run(jobs));
        }
    }

    /** Moves the clock to a deadline or a sunset, or to just before it. */
    private void jumpToDeadline() {
        Instant now = stage.world().now();
        List<Instant> ahead = stage.datasets().stream()
                .map(SimulatedContract::ledger)
                .flatMap(ledger -> Stream.concat(
                        ledger.notices().stream().filter(OracleNotice::open).map(OracleNotice::deadline),
                        ledger.deprecations().stream().map(OracleDeprecation::sunset)))
                .distinct()
                .filter(now.plusSeconds(60)::isBefore)
                .toList();
        dice.anyOf(ahead)
                .ifPresent(deadline -> jump(Duration.between(now, deadline).minusSeconds(dice.oneIn(3) ? 20 : 0)));
    }

    private void jumpAnywhere() {
        jump(dice.oneIn(3) ? Duration.ofSeconds(dice.below(90)) : Duration.ofHours(dice.below(40 * 24)));
    }

    /** Moves the clock. Work that is pending or held may stay so for all that time. */
    private void jump(Duration by) {
        if (dice.oneIn(2)) {
            stage.act("run all", world -> world.run(1000));
        }
        stage.act("jump " + by, world -> world.jump(by));
        if (dice.oneIn(4)) {
            stage.settle();
        }
    }

    private void changeMailbox(String team) {
        Result result = dice.among(List.of(Result.DELIVERED, Result.RETRY, Result.REFUSED));
        stage.act("mail to " + team + ": " + result, world -> stage.mail().answer(team, result));
    }

    private void hold(ServiceName service) {
        hold(service, dice.among(stage.world().linesOf(service)));
    }

    private void hold(ServiceName service, String line) {
        stage.act("hold " + line + " at " + service, world -> world.hold(service, line));
    }

    private void repeat() {
        ServiceName service = service();
        String line = dice.among(stage.world().linesOf(service));
        int items = 1 + dice.below(20);
        stage.act("repeat " + items + " of " + line + " at " + service, world -> world.repeat(service, line, items));
    }

    private ServiceName service() {
        return dice.among(List.of(ServiceName.values()));
    }
}
