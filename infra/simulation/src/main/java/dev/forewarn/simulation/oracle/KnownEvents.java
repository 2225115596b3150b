package dev.forewarn.simulation.oracle;

import java.time.Instant;

/**
 * The times up to which the oracle expects a gate to know what happened.
 *
 * @param caughtUp the start of the step: a gate knows all that was stored by then, whatever is failing
 * @param swept a time since which all sweeps have run
 */
public record KnownEvents(Instant caughtUp, Instant swept) {}
