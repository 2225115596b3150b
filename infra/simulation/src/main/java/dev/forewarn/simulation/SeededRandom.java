package dev.forewarn.simulation;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The source of all randomness in a history, so that a seed repeats it exactly. */
record SeededRandom(Random random) {

    /** A possible step. Its weight says how often it is picked, relative to the others. */
    record Move(int weight, Runnable make) {}

    boolean oneIn(int times) {
        return random.nextInt(times) == 0;
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    <T> @Nullable T oneIn(int times, T value) {
        return oneIn(times) ? value : null;
    }

    <T> T among(List<T> all) {
        return all.get(below(all.size()));
    }

    <T> Optional<T> anyOf(List<T> all) {
        return all.isEmpty() ? Optional.empty() : Optional.of(among(all));
    }

    /** Picks none, one or two of these. */
    Set<String> someOf(Collection<String> all) {
        List<String> sorted = new ArrayList<>(new TreeSet<>(all));
        Set<String> some = new TreeSet<>();
        for (int wanted = below(3); wanted > 0; wanted--) {
            anyOf(sorted).ifPresent(some::add);
        }
        return some;
    }

    /** Lists each move as often as its weight. Some are dropped and some tripled, so that histories differ in kind. */
    List<Runnable> deck(List<Move> moves) {
        List<Runnable> deck = new ArrayList<>();
        for (Move move : moves) {
            for (int copies = move.weight() * among(List.of(0, 1, 1, 1, 1, 3)); copies > 0; copies--) {
                deck.add(move.make());
            }
        }
        return deck;
    }
}
