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
record FaultSteps(Scenario scenario, SeededRandom random) {

    List<Move> time() {
        return List.of(
                new Move(6, this::jumpToDeadline), new Move(4, this::jumpAnywhere), new Move(2, scenario::settle));
    }

    /** Gives the history no mail server, or one that fails for some teams, or one that works. */
    void setUpMail() {
        switch (random.below(3)) {
            case 0 -> scenario.act("no mail server", world -> scenario.mail().switchOff());
            case 1 -> Scenario.TEAMS.forEach(this::changeMailbox);
            default -> {}
        }
    }

    List<Move> faults() {
        return List.of(
                new Move(2, () -> changeMailbox(random.among(Scenario.TEAMS))),
                new Move(1, () -> hold(service())),
                new Move(2, this::repeat),
                new Move(1, () -> scenario.act("Kafka loses its data", World::loseKafkasData)),
                new Move(1, () -> scenario.kill(service())),
                new Move(
                        4,
                        () -> scenario.strike(service(), random.among(List.of(WriteFault.values())), random.below(6))),
                new Move(
                        3,
                        () -> scenario.act(
                                "restart",
                                world -> List.of(ServiceName.values()).forEach(world::restart))));
    }

    /** Runs steps while one service's events do not reach another, so that their decisions race. */
    void during(Runnable steps) {
        ServiceName service = random.among(List.of(ServiceName.REGISTRY, ServiceName.MIGRATION, service()));
        String line = random.among(Stream.of(ServiceName.values())
                        .filter(other -> other != service)
                        .toList())
                .toString();
        hold(service, line);
        steps.run();
        scenario.act("release " + line + " at " + service, world -> world.release(service, line));
    }

    /** Lets days pass without ending any fault. */
    void passDaysWithFaults() {
        Duration by = Duration.ofDays(1L + random.below(34));
        scenario.act("jump " + by, world -> world.jump(by));
        scenario.act("run all", world -> world.run(1000));
    }

    /** Lets time pass, and the services finish their work before and after. */
    void pass(Duration time) {
        scenario.act("run all", world -> world.run(1000));
        jump(time);
        scenario.act("run all", world -> world.run(1000));
    }

    /** Lets the services do some, all or none of their work between two steps. */
    void runSomeWork() {
        int jobs = random.among(List.of(0, 3, 10, 1000));
        if (jobs > 0) {
            scenario.act("run " + jobs, world -> world.run(jobs));
        }
    }

    /** Moves the clock to a deadline or a sunset, or to just before it. */
    private void jumpToDeadline() {
        Instant now = scenario.world().now();
        List<Instant> ahead = scenario.contracts().stream()
                .map(SimulatedContract::state)
                .flatMap(state -> Stream.concat(
                        state.notices().stream().filter(OracleNotice::open).map(OracleNotice::deadline),
                        state.deprecations().stream().map(OracleDeprecation::sunset)))
                .distinct()
                .filter(now.plusSeconds(60)::isBefore)
                .toList();
        random.anyOf(ahead)
                .ifPresent(deadline -> jump(Duration.between(now, deadline).minusSeconds(random.oneIn(3) ? 20 : 0)));
    }

    private void jumpAnywhere() {
        jump(random.oneIn(3) ? Duration.ofSeconds(random.below(90)) : Duration.ofHours(random.below(40 * 24)));
    }

    /** Moves the clock. Work that is pending or held may stay so for all that time. */
    private void jump(Duration by) {
        if (random.oneIn(2)) {
            scenario.act("run all", world -> world.run(1000));
        }
        scenario.act("jump " + by, world -> world.jump(by));
        if (random.oneIn(4)) {
            scenario.settle();
        }
    }

    private void changeMailbox(String team) {
        Result result = random.among(List.of(Result.DELIVERED, Result.RETRY, Result.REFUSED));
        scenario.act("mail to " + team + ": " + result, world -> scenario.mail().answer(team, result));
    }

    private void hold(ServiceName service) {
        hold(service, random.among(scenario.world().linesOf(service)));
    }

    private void hold(ServiceName service, String line) {
        scenario.act("hold " + line + " at " + service, world -> world.hold(service, line));
    }

    private void repeat() {
        ServiceName service = service();
        String line = random.among(scenario.world().linesOf(service));
        int items = 1 + random.below(20);
        scenario.act("repeat " + items + " of " + line + " at " + service, world -> world.repeat(service, line, items));
    }

    private ServiceName service() {
        return random.among(List.of(ServiceName.values()));
    }
}
