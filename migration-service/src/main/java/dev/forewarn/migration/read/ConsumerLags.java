package dev.forewarn.migration.read;

import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.migration.directory.DirectorySnapshot;
import java.util.List;
import java.util.Map;

/** How far behind the consumer groups are. */
public interface ConsumerLags {
    /** The messages that each consumer had still to read on the topics among these locations, when it was last seen. */
    Map<ConsumerId, Long> byConsumer(List<String> locations, DirectorySnapshot names);
}
