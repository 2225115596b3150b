package dev.forewarn.platform;

import dev.forewarn.events.EventTypes;
import dev.forewarn.events.ServiceName;
import dev.forewarn.platform.messaging.EventTranslator;

/**
 * What a service tells the platform about itself.
 *
 * @param storedEvents all that its log can hold
 */
public record ServiceDefinition(ServiceName source, EventTypes storedEvents, EventTranslator publisher) {}
