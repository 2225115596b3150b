package dev.forewarn.engine.model;

import org.jspecify.annotations.Nullable;

/** A consumer that a contract file names. */
public record ListedConsumer(String team, @Nullable String use) {}
