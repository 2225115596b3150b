package dev.forewarn.events;

import org.jspecify.annotations.Nullable;

/**
 * A promise about the service, under the name that it has in every format.
 *
 * @param element the model or field that it is measured on, as the file wrote it
 * @param value an ISO 8601 period, a percentage with its sign, or the file's own text
 */
public record ServiceLevel(String name, @Nullable String element, String value) {}
