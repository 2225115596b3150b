package dev.forewarn.platform;

import dev.forewarn.events.EventTypes;
import dev.forewarn.events.ServiceName;
import dev.forewarn.platform.messaging.EventTranslator;

/**
 * What the platform needs to know about a service.
 *
 * @param storedEvents every type of event that its log can hold
 */
public record ServiceDefinition(ServiceName source, EventTypes storedEvents, EventTranslator publisher) {}
