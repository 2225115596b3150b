package dev.forewarn.migration.group;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Which Kafka clusters to watch.
 *
 * @param clusters a cluster to watch, under a name of your choice, with its {@code .servers} and any
 *     {@code .properties.*} of Kafka's admin client
 * @param watchOwn whether to watch the cluster that Forewarn itself uses too, as {@code kafka-own}. Its own groups are
 *     no readers.
 * @param interval the time between polls
 * @param staleAfter how long a cluster may be away before retiring takes a reason
 * @param timeout for each question to a cluster
 * @param offsetRetention the brokers' {@code offsets.retention.minutes}
 */
@ConfigurationProperties("forewarn.reads.kafka")
record KafkaSettings(
        @DefaultValue Map<String, Cluster> clusters,
        @DefaultValue("false") boolean watchOwn,
        @DefaultValue("PT30S") Duration interval,
        @DefaultValue("PT10M") Duration staleAfter,
        @DefaultValue("PT10S") Duration timeout,
        @DefaultValue("P7D") Duration offsetRetention) {
    static final String OWN = "own";

    /** Boot would report a failure in the constructor with the last value it bound, which may be a password. */
    void requireValid() {
        clusters.forEach((name, cluster) -> {
            if (!name.matches("[a-z0-9][a-z0-9-]{0,49}") || name.equals(OWN)) {
                throw new IllegalArgumentException(
                        "'%s' cannot name a Kafka cluster: use up to 50 lower-case letters, digits or '-', and not '%s'."
                                .formatted(name, OWN));
            }
            if (cluster.servers().isBlank()) {
                throw new IllegalArgumentException(
                        "Set forewarn.reads.kafka.clusters.%s.servers to the cluster's bootstrap servers."
                                .formatted(name));
            }
        });
        if (interval.compareTo(staleAfter) >= 0) {
            throw new IllegalArgumentException("forewarn.reads.kafka.stale-after must be longer than its interval.");
        }
    }

    /** @param properties any of Kafka's admin client, such as those for SASL and TLS */
    record Cluster(
            @DefaultValue("") String servers, @DefaultValue Map<String, String> properties) {

        Map<String, Object> clientProperties() {
            Map<String, Object> all = new HashMap<>(properties);
            all.put("bootstrap.servers", servers);
            return all;
        }

        /** Leaves out the properties, which hold passwords. */
        @Override
        public String toString() {
            return servers;
        }
    }
}
