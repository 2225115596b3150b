package dev.forewarn.client;

import java.lang.System.Logger.Level;
import java.net.URI;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerInterceptor;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Reports what a Kafka consumer reads. The consumer's thread only adds to a count for each topic; another thread talks
 * to Forewarn. Wrong settings and an absent server are logged, and never reach the consumer.
 *
 * <pre>
 * interceptor.classes=dev.forewarn.client.ReadInterceptor
 * forewarn.url=https://forewarn.example.com
 * forewarn.key=...
 * </pre>
 */
public final class ReadInterceptor<K, V> implements ConsumerInterceptor<K, V> {
    /** The server; {@code FOREWARN_URL} in the environment, if left out. */
    public static final String URL = "forewarn.url";

    /** A key of the consumer's team; {@code FOREWARN_KEY} in the environment, if left out. */
    public static final String KEY = "forewarn.key";

    /** The consumer's name; its {@code group.id}, if left out. */
    public static final String CONSUMER = "forewarn.consumer";

    /** The fields that it uses, with commas between them; unknown, if left out. */
    public static final String FIELDS = "forewarn.fields";

    /** The time between reports; ten seconds, if left out. */
    public static final String INTERVAL_MS = "forewarn.interval.ms";

    private static final System.Logger LOG = System.getLogger(ReadInterceptor.class.getName());

    private volatile @Nullable TopicReporter reporter;

    @Override
    public void configure(Map<String, ?> settings) {
        try {
            URI server = URI.create(required(settings, URL, System.getenv("FOREWARN_URL")));
            String key = required(settings, KEY, System.getenv("FOREWARN_KEY"));
            reporter = TopicReporter.start(
                    () -> Forewarn.at(server, key).reads(),
                    required(settings, CONSUMER, settings.get("group.id")),
                    fields(settings.get(FIELDS)),
                    Duration.ofMillis(Long.parseLong(required(settings, INTERVAL_MS, 10_000))));
        } catch (RuntimeException e) {
            LOG.log(Level.WARNING, "This consumer reports no reads to Forewarn: {0}", e.getMessage());
        }
    }

    @Override
    public ConsumerRecords<K, V> onConsume(ConsumerRecords<K, V> records) {
        TopicReporter counts = reporter;
        if (counts != null) {
            for (TopicPartition partition : records.partitions()) {
                counts.add(partition.topic(), records.records(partition).size());
            }
        }
        return records;
    }

    @Override
    public void onCommit(Map<TopicPartition, OffsetAndMetadata> offsets) {
        // A message is read when it is handed over, whether or not it is committed.
    }

    @Override
    public void close() {
        TopicReporter counts = reporter;
        if (counts != null) {
            counts.close();
        }
    }

    private static String required(Map<String, ?> settings, String name, @Nullable Object otherwise) {
        Object value = settings.get(name) == null ? otherwise : settings.get(name);
        if (value == null || value.toString().isBlank()) {
            throw new IllegalArgumentException("set " + name + " in its properties");
        }
        return value.toString().strip();
    }

    private static @Nullable List<String> fields(@Nullable Object setting) {
        if (setting == null) {
            return null;
        }
        Stream<?> names = setting instanceof Collection<?> list
                ? list.stream()
                : Arrays.stream(setting.toString().split(","));
        return names.map(name -> name.toString().strip()).toList();
    }
}
