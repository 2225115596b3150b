package dev.forewarn.platform;

import dev.forewarn.events.EventTypes;
import dev.forewarn.events.Source;
import dev.forewarn.platform.messaging.Publisher;

/**
 * What a service tells the platform about itself.
 *
 * @param storedEvents all that its log can hold
 */
public record ServiceDefinition(Source source, EventTypes storedEvents, Publisher publisher) {}
