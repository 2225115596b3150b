package dev.forewarn.events;

import dev.forewarn.events.id.ConsumerId;
import java.time.Instant;

/** The date by which a consumer has said that it will have moved. */
public record PromisedDate(ConsumerId consumer, Instant migrateBy) {}
