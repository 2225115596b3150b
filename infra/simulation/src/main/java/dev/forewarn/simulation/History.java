package dev.forewarn.simulation;

import dev.forewarn.simulation.oracle.Place;
import dev.forewarn.simulation.oracle.Shape;
import dev.forewarn.simulation.world.Deployment;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one seed comes to.
 *
 * @param transcript each step and each stored event, in their order
 * @param failure none where all promises were kept
 */
public record History(
        long seed,
        List<Object> transcript,
        int backlogPages,
        @Nullable Throwable failure) {
    private static final int STEPS = 40;
    private static final int STEPS_TOGETHER = 5;
    private static final List<String> OTHER_CONTRACTS = List.of("ledger", "stock");
    private static final List<Deployment> DEPLOYMENTS = List.of(
            Deployment.TOGETHER, Deployment.TOGETHER, Deployment.TOGETHER, Deployment.APART, Deployment.REPLICATED);
    private static final int WEIGHT_OF_OTHER_CONTRACT = 20;

    public static History of(long seed) {
        // Neighbouring seeds would give Random nearly the same first numbers.
        Dice dice = new Dice(new Random(new SplittableRandom(seed).nextLong()));
        try (Stage stage = new Stage(dice.random(), dice.among(DEPLOYMENTS))) {
            try {
                play(stage, dice);
                return new History(seed, stage.transcript(), stage.world().backlogPages(), null);
            } catch (AssertionError | RuntimeException failure) {
                List<Object> all = Stream.concat(stage.transcript().stream(), stage.unjudged().stream())
                        .toList();
                return new History(seed, all, stage.world().backlogPages(), failure);
            }
        }
    }

    public String text() {
        return transcript.stream().map(Object::toString).collect(Collectors.joining("\n", "", "\n"));
    }

    private static void play(Stage stage, Dice dice) {
        Weather weather = new Weather(stage, dice);
        weather.setUpMail();
        Dataset orders = stage.open("maker", Shape.first("orders", Producer.terms(dice)));
        Producer producer = new Producer(stage, orders, dice);
        Crowd crowd = new Crowd(stage, orders, dice);
        Claimants claimants = new Claimants(stage, orders, dice);
        List<Runnable> deck = new ArrayList<>(List.of(crowd::subscribe));
        Stream.of(producer.moves(), crowd.moves(), claimants.moves(), weather.time())
                .forEach(moves -> deck.addAll(dice.deck(moves)));
        List<Crowd> crowds = new ArrayList<>(List.of(crowd));
        for (String other : OTHER_CONTRACTS.subList(0, dice.among(List.of(0, 1, 1, 2)))) {
            Dataset dataset = openBeside(orders, other, stage, dice);
            Crowd itsCrowd = new Crowd(stage, dataset, dice);
            List<Runnable> itsDeck = new ArrayList<>(List.of(itsCrowd::subscribe));
            Stream.of(new Producer(stage, dataset, dice).moves(), itsCrowd.moves())
                    .forEach(moves -> itsDeck.addAll(dice.deck(moves)));
            deck.addAll(Collections.nCopies(
                    WEIGHT_OF_OTHER_CONTRACT, () -> dice.among(itsDeck).run()));
            crowds.add(itsCrowd);
        }
        boolean stormy = !dice.oneIn(5);
        if (stormy) {
            deck.addAll(dice.deck(weather.faults()));
        }
        stage.settle();
        Episodes episodes = new Episodes(producer, crowd, claimants, weather, dice);
        // Often first, while no other consumer keeps the gate shut.
        int episodeAt = dice.oneIn(3) ? 0 : dice.below(2 * STEPS / STEPS_TOGETHER) * STEPS_TOGETHER;
        if (episodeAt > 0) {
            crowd.subscribe();
            crowd.read();
        }
        Runnable someSteps = () -> {
            for (int step = 0; step < STEPS_TOGETHER; step++) {
                dice.among(deck).run();
                weather.breathe();
            }
        };
        for (int step = 0; step < STEPS; step += STEPS_TOGETHER) {
            if (step == episodeAt) {
                episodes.playOne(crowds);
            } else if (stormy && dice.oneIn(3)) {
                weather.during(dice.oneIn(3) ? episodes::longOutage : someSteps);
            } else {
                someSteps.run();
            }
        }
        Reckoning.hold(stage);
    }

    /** It is the same owner's or a rival's, and half the time describes the same table under its longer name. */
    private static Dataset openBeside(Dataset first, String id, Stage stage, Dice dice) {
        Shape shape = Shape.first(id, Producer.terms(dice));
        Place shared = first.ledger().current().latest().place().spelled(Place.Spelling.LONG);
        return stage.open(dice.oneIn(3) ? first.ledger().owner() : "rival", dice.oneIn(2) ? shape.at(shared) : shape);
    }
}
