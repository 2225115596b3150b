package dev.forewarn.simulation;

import dev.forewarn.simulation.oracle.Shape;
import dev.forewarn.simulation.oracle.Violation;
import java.util.ArrayList;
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
        long seed, List<Object> transcript, @Nullable Throwable failure) {
    private static final int STEPS = 40;
    private static final int STEPS_TOGETHER = 5;

    public static History of(long seed) {
        // Neighbouring seeds would give Random nearly the same first numbers.
        Dice dice = new Dice(new Random(new SplittableRandom(seed).nextLong()));
        try (Stage stage = new Stage(dice.random(), dice.oneIn(5) ? 2 : 1)) {
            try {
                play(stage, dice);
                return new History(seed, stage.transcript(), null);
            } catch (AssertionError | RuntimeException failure) {
                List<Object> all = Stream.concat(stage.transcript().stream(), stage.unjudged().stream())
                        .toList();
                return new History(seed, failure instanceof Violation ? stage.transcript() : all, failure);
            }
        }
    }

    public String text() {
        return transcript.stream().map(Object::toString).collect(Collectors.joining("\n", "", "\n"));
    }

    private static void play(Stage stage, Dice dice) {
        stage.open(Shape.first(Producer.terms(dice)));
        Producer producer = new Producer(stage, dice);
        Crowd crowd = new Crowd(stage, dice);
        Weather weather = new Weather(stage, dice);
        List<Runnable> deck = new ArrayList<>(List.of(crowd::subscribe));
        Stream.of(producer.moves(), crowd.moves(), weather.time()).forEach(moves -> deck.addAll(dice.deck(moves)));
        boolean stormy = !dice.oneIn(5);
        if (stormy) {
            deck.addAll(dice.deck(weather.faults()));
        }
        crowd.subscribe();
        crowd.read();
        Runnable someSteps = () -> {
            for (int step = 0; step < STEPS_TOGETHER; step++) {
                dice.among(deck).run();
                weather.breathe();
            }
        };
        // Chance alone seldom tries a gate while news that should shut it is stuck.
        Runnable longOutage = () -> List.<Runnable>of(
                        crowd::comeNew, crowd::subscribe, weather::linger, producer::publish, producer::retire)
                .forEach(Runnable::run);
        for (int step = 0; step < STEPS; step += STEPS_TOGETHER) {
            if (stormy && dice.oneIn(3)) {
                weather.during(dice.oneIn(3) ? longOutage : someSteps);
            } else {
                someSteps.run();
            }
        }
        new Reckoning(stage).hold();
    }
}
