package dev.forewarn.client;

import java.time.Duration;

/** The periods and permissions that govern changes to a major. */
public record Terms(
        Duration notice,
        Duration externalNotice,
        Duration deprecation,
        boolean consent,
        boolean inPlace,
        String compatibility) {}
