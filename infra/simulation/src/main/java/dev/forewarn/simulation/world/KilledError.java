package dev.forewarn.simulation.world;

/** Unwinds whatever a killed process was doing. It is an error, so that no handler of the product goes on. */
final class KilledError extends Error {

    KilledError() {
        super("The process was killed", null, false, false);
    }
}
