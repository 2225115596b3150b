package dev.forewarn.simulation.heap;

/** A service used a part of MongoDB that this package lacks. It is an error, so that no retry hides it. */
final class NotSimulatedError extends Error {
    private static final long serialVersionUID = 1L;

    NotSimulatedError(Object what) {
        super(what + " is not simulated. Add it to " + NotSimulatedError.class.getPackageName() + ".");
    }
}
