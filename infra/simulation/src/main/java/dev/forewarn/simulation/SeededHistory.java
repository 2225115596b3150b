package dev.forewarn.simulation;

import dev.forewarn.simulation.oracle.OracleLocation;
import dev.forewarn.simulation.oracle.VersionShape;
import dev.forewarn.simulation.world.DeploymentMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The result of playing one random history from a seed.
 *
 * @param transcript each step and each stored event, in their order
 * @param failure null if all promises were kept
 */
public record SeededHistory(
        long seed,
        List<Object> transcript,
        int backlogPages,
        @Nullable Throwable failure) {
    private static final int STEPS = 40;
    private static final int STEPS_TOGETHER = 5;
    private static final List<String> OTHER_CONTRACTS = List.of("ledger", "stock");
    private static final List<DeploymentMode> DEPLOYMENTS = List.of(
            DeploymentMode.TOGETHER,
            DeploymentMode.TOGETHER,
            DeploymentMode.TOGETHER,
            DeploymentMode.APART,
            DeploymentMode.REPLICATED);
    private static final int WEIGHT_OF_OTHER_CONTRACT = 20;

    public static SeededHistory of(long seed) {
        // Neighbouring seeds would give Random nearly the same first numbers.
        SeededRandom random = new SeededRandom(new Random(new SplittableRandom(seed).nextLong()));
        try (Scenario scenario = new Scenario(random.random(), random.among(DEPLOYMENTS))) {
            try {
                play(scenario, random);
                return new SeededHistory(
                        seed, scenario.transcript(), scenario.world().backlogPages(), null);
            } catch (AssertionError | RuntimeException failure) {
                List<Object> all = Stream.concat(scenario.transcript().stream(), scenario.unjudged().stream())
                        .toList();
                return new SeededHistory(seed, all, scenario.world().backlogPages(), failure);
            }
        }
    }

    public String text() {
        return transcript.stream().map(Object::toString).collect(Collectors.joining("\n", "", "\n"));
    }

    private static void play(Scenario scenario, SeededRandom random) {
        FaultSteps faultSteps = new FaultSteps(scenario, random);
        faultSteps.setUpMail();
        SimulatedContract orders = scenario.open("maker", VersionShape.first("orders", ProducerSteps.terms(random)));
        ProducerSteps producer = new ProducerSteps(scenario, orders, random);
        ConsumerSteps consumerSteps = new ConsumerSteps(scenario, orders, random);
        ClaimSteps claimSteps = new ClaimSteps(scenario, orders, random);
        List<Runnable> deck = new ArrayList<>(List.of(consumerSteps::subscribe));
        Stream.of(producer.moves(), consumerSteps.moves(), claimSteps.moves(), faultSteps.time())
                .forEach(moves -> deck.addAll(random.deck(moves)));
        List<ConsumerSteps> allConsumerSteps = new ArrayList<>(List.of(consumerSteps));
        for (String other : OTHER_CONTRACTS.subList(0, random.among(List.of(0, 1, 1, 2)))) {
            SimulatedContract contract = openBeside(orders, other, scenario, random);
            ConsumerSteps itsConsumerSteps = new ConsumerSteps(scenario, contract, random);
            List<Runnable> itsDeck = new ArrayList<>(List.of(itsConsumerSteps::subscribe));
            Stream.of(new ProducerSteps(scenario, contract, random).moves(), itsConsumerSteps.moves())
                    .forEach(moves -> itsDeck.addAll(random.deck(moves)));
            deck.addAll(Collections.nCopies(
                    WEIGHT_OF_OTHER_CONTRACT, () -> random.among(itsDeck).run()));
            allConsumerSteps.add(itsConsumerSteps);
        }
        boolean withFaults = !random.oneIn(5);
        if (withFaults) {
            deck.addAll(random.deck(faultSteps.faults()));
        }
        scenario.settle();
        RareSequences sequences = new RareSequences(producer, consumerSteps, claimSteps, faultSteps, random);
        // The rare sequence often comes first, while no other consumer keeps the gate shut.
        int sequenceAt = random.oneIn(3) ? 0 : random.below(2 * STEPS / STEPS_TOGETHER) * STEPS_TOGETHER;
        if (sequenceAt > 0) {
            consumerSteps.subscribe();
            consumerSteps.read();
        }
        Runnable someSteps = () -> {
            for (int step = 0; step < STEPS_TOGETHER; step++) {
                random.among(deck).run();
                faultSteps.runSomeWork();
            }
        };
        for (int step = 0; step < STEPS; step += STEPS_TOGETHER) {
            if (step == sequenceAt) {
                sequences.playOne(allConsumerSteps);
            } else if (withFaults && random.oneIn(3)) {
                faultSteps.during(random.oneIn(3) ? sequences::longOutage : someSteps);
            } else {
                someSteps.run();
            }
        }
        FinalChecks.run(scenario);
    }

    /** Opens a contract of the same owner or a rival. Half the time it has the same table, by a longer name. */
    private static SimulatedContract openBeside(
            SimulatedContract first, String id, Scenario scenario, SeededRandom random) {
        VersionShape shape = VersionShape.first(id, ProducerSteps.terms(random));
        OracleLocation shared = first.state().current().latest().location().spelled(OracleLocation.Spelling.LONG);
        return scenario.open(
                random.oneIn(3) ? first.state().owner() : "rival", random.oneIn(2) ? shape.at(shared) : shape);
    }
}
