package dev.forewarn.migration.group;

import dev.forewarn.events.id.ContractId;
import dev.forewarn.migration.read.ReadIntake;
import dev.forewarn.migration.read.ReportedRead;
import dev.forewarn.migration.readership.Locations.ServedMajor;
import dev.forewarn.migration.store.ReadSource;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns the movement of one cluster's consumer groups into reads.
 *
 * <p>The last offsets are loaded before the cluster is asked, so a difference is always a real move. A move is stored
 * with the new offsets before it is reported as a read, and removed after, so no crash or other replica loses it.
 */
final class ClusterSource implements AutoCloseable {
    static final String TOPIC = "topic:";

    private final String name;
    private final ReadSource source;
    private final ClusterClient client;
    private final LastOffsetsStore memories;
    private final ReadIntake intake;
    private final Duration retention;
    private final Clock clock;

    ClusterSource(
            String name,
            ClusterClient client,
            KafkaSettings settings,
            LastOffsetsStore memories,
            ReadIntake intake,
            Clock clock) {
        this.name = name;
        this.source = new ReadSource("kafka-" + name, true, settings.staleAfter());
        this.client = client;
        this.memories = memories;
        this.intake = intake;
        this.retention = settings.offsetRetention();
        this.clock = clock;
    }

    String name() {
        return name;
    }

    /** Polls the topics of these majors, and reports their reads and which contracts the cluster covers. */
    void poll(List<ServedMajor> places) {
        Set<String> topics = places.stream().map(ClusterSource::topicOf).collect(Collectors.toSet());
        Map<String, LastOffsets> remembered = memories.of(name, topics);
        ClusterClient.Sight sight;
        try {
            sight = client.lookAt(
                    topics,
                    remembered.values().stream()
                            .flatMap(memory -> memory.groups().keySet().stream())
                            .collect(Collectors.toSet()));
        } catch (ClusterUnreachableException away) {
            intake.missed(source, contractsOf(places.stream().filter(ServedMajor::live)));
            throw away;
        }

        Map<String, Map<String, GroupPosition>> seen = sight.positions();

        // A hidden topic keeps its last offsets. Otherwise all its groups would seem to have read when it reappears.
        remembered.keySet().removeAll(sight.hidden());
        Map<String, LastOffsets> toTell = new HashMap<>();
        remembered.forEach((topic, before) -> {
            LastOffsets after = before.after(seen.getOrDefault(topic, Map.of()), clock.instant(), retention);
            boolean ours = after.revision() == before.revision() || memories.replace(name, topic, after);
            if (ours && !after.untold().isEmpty()) {
                toTell.put(topic, after);
            }
        });
        intake.takeDurably(
                source,
                readsIn(toTell),
                contractsOf(places.stream().filter(place -> seen.containsKey(topicOf(place)))));
        toTell.forEach((topic, memory) -> memories.replace(name, topic, memory.told()));
        intake.noteAccessDenied(
                source,
                contractsOf(places.stream()
                        .filter(place -> place.live() && sight.hidden().contains(topicOf(place)))));
    }

    @Override
    public void close() {
        client.close();
    }

    private static List<@Nullable ReportedRead> readsIn(Map<String, LastOffsets> memories) {
        List<@Nullable ReportedRead> reads = new ArrayList<>();
        memories.forEach((topic, memory) -> memory.untold()
                .forEach(move -> reads.add(new ReportedRead(
                        null, null, TOPIC + topic, move.group(), null, null, move.at(), move.reads()))));
        return reads;
    }

    private static Set<ContractId> contractsOf(Stream<ServedMajor> places) {
        return places.map(ServedMajor::contract).collect(Collectors.toSet());
    }

    private static String topicOf(ServedMajor place) {
        return place.location().substring(TOPIC.length());
    }
}
