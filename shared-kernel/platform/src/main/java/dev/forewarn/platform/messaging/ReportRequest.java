package dev.forewarn.platform.messaging;

import dev.forewarn.events.ServiceName;
import dev.forewarn.events.id.ContractId;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Asks a service for its {@link LogReport}, once it has handled the others' logs up to the wanted positions.
 *
 * @param contract null for all events
 */
record ReportRequest(@Nullable ContractId contract, Map<ServiceName, Long> wanted) {}
