package dev.forewarn.engine.wire;

import java.util.SplittableRandom;

/**
 * Seeded choices by name. Two of these with one seed agree on all but the choices that one of them edits, so a generator
 * run with each gives a schema and an edited version of it.
 *
 * @param editRate one choice in so many is made anew; 0 for none
 */
record Choices(int seed, int editRate) {

    int at(String name, int options) {
        return draw(name + (isEdited(name) ? " edited" : ""), options);
    }

    boolean isEdited(String name) {
        return editRate > 0 && draw(name + " edit?", editRate) == 0;
    }

    private int draw(String name, int options) {
        return new SplittableRandom(((long) seed << 32) + name.hashCode()).nextInt(options);
    }
}
