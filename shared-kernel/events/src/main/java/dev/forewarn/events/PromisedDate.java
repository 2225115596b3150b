package dev.forewarn.events;

import java.time.Instant;
import dev.forewarn.events.id.ConsumerId;
/** The date by which a consumer has said that it will have moved. */
public record PromisedDate(ConsumerId consumer, Instant migrateBy) {}
