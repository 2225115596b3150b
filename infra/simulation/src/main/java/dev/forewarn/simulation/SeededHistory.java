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
        FaultSteps weather = new FaultSteps(scenario, random);
        weather.setUpMail();
        SimulatedContract orders = scenario.open("maker", VersionShape.first("orders", ProducerSteps.terms(random)));
        ProducerSteps producer = new ProducerSteps(scenario, orders, random);
        ConsumerSteps crowd = new ConsumerSteps(scenario, orders, random);
        ClaimSteps claimants = new ClaimSteps(scenario, orders, random);
        List<Runnable> deck = new ArrayList<>(List.of(crowd::subscribe));
        Stream.of(producer.moves(), crowd.moves(), claimants.moves(), weather.time())
                .forEach(moves -> deck.addAll(random.deck(moves)));
        List<ConsumerSteps> crowds = new ArrayList<>(List.of(crowd));
        for (String other : OTHER_CONTRACTS.subList(0, random.among(List.of(0, 1, 1, 2)))) {
            SimulatedContract dataset = openBeside(orders, other, scenario, random);
            ConsumerSteps itsCrowd = new ConsumerSteps(scenario, dataset, random);
            List<Runnable> itsDeck = new ArrayList<>(List.of(itsCrowd::subscribe));
            Stream.of(new ProducerSteps(scenario, dataset, random).moves(), itsCrowd.moves())
                    .forEach(moves -> itsDeck.addAll(random.deck(moves)));
            deck.addAll(Collections.nCopies(
                    WEIGHT_OF_OTHER_CONTRACT, () -> random.among(itsDeck).run()));
            crowds.add(itsCrowd);
        }
        boolean stormy = !random.oneIn(5);
        if (stormy) {
            deck.addAll(random.deck(weather.faults()));
        }
        scenario.settle();
        RareSequences episodes = new RareSequences(producer, crowd, claimants, weather, random);
        // The rare sequence often comes first, while no other consumer keeps the gate shut.
        int episodeAt = random.oneIn(3) ? 0 : random.below(2 * STEPS / STEPS_TOGETHER) * STEPS_TOGETHER;
        if (episodeAt > 0) {
            crowd.subscribe();
            crowd.read();
        }
        Runnable someSteps = () -> {
            for (int step = 0; step < STEPS_TOGETHER; step++) {
                random.among(deck).run();
                weather.breathe();
            }
        };
        for (int step = 0; step < STEPS; step += STEPS_TOGETHER) {
            if (step == episodeAt) {
                episodes.playOne(crowds);
            } else if (stormy && random.oneIn(3)) {
                weather.during(random.oneIn(3) ? episodes::longOutage : someSteps);
            } else {
                someSteps.run();
            }
        }
        FinalChecks.hold(scenario);
    }

    /** Opens a contract of the same owner or a rival. Half the time it has the same table, by a longer name. */
    private static SimulatedContract openBeside(
            SimulatedContract first, String id, Scenario scenario, SeededRandom random) {
        VersionShape shape = VersionShape.first(id, ProducerSteps.terms(random));
        OracleLocation shared = first.ledger().current().latest().place().spelled(OracleLocation.Spelling.LONG);
        return scenario.open(
                random.oneIn(3) ? first.ledger().owner() : "rival", random.oneIn(2) ? shape.at(shared) : shape);
    }
}
