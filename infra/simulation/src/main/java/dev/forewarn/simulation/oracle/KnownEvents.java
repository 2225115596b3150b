package dev.forewarn.simulation.oracle;

import java.time.Instant;

/**
 * What a gate has no excuse for not knowing.
 *
 * @param caughtUp the start of the step: a gate knows all that was stored by then, whatever is failing
 * @param swept all sweeps have run since
 */
public record KnownEvents(Instant caughtUp, Instant swept) {}
