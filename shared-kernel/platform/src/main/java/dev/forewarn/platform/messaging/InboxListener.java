package dev.forewarn.platform.messaging;

import dev.forewarn.events.Envelope;
import dev.forewarn.events.EventJson;
import dev.forewarn.events.ServiceName;
import dev.forewarn.platform.host.Host;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.core.JacksonException;

/** Passes Kafka's records to the {@link Inbox} and the {@link SignalHandler}. One thread of one replica runs it. */
final class InboxListener {
    private static final Logger LOG = LoggerFactory.getLogger(InboxListener.class);
    private static final Duration RETRY_INTERVAL = Duration.ofSeconds(5);

    private final KafkaTopics topics;
    private final Inbox inbox;
    private final SignalHandler signals;
    private final KafkaOutbox outbox;
    private final Host host;
    private Instant nextRetry = Instant.MIN;

    InboxListener(KafkaTopics topics, Inbox inbox, SignalHandler signals, KafkaOutbox outbox, Host host) {
        this.outbox = outbox;
        this.topics = topics;
        this.inbox = inbox;
        this.signals = signals;
        this.host = host;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // If the wake-up is lost, the next watermark wakes the inbox.
    void receive(List<ConsumerRecord<String, String>> records) {
        for (ServiceName source : ServiceName.values()) {
            List<Envelope> messages = read(records, topics.eventsOf(source), Envelope.class);
            if (!messages.isEmpty()) {
                inbox.receive(source, messages);
            }
        }
        if (nextRetry.isBefore(host.now()) || inbox.retryAsked()) {
            inbox.retryParked();
            nextRetry = host.now().plus(RETRY_INTERVAL);
        }
        if (inbox.workOnBacklog()) {
            outbox.wakeOwnInbox();
        }
        read(records, topics.signals(), Signal.class).forEach(signals::receive);
        signals.settle();
    }

    private static <T> List<T> read(List<ConsumerRecord<String, String>> records, String topic, Class<T> type) {
        List<T> read = new ArrayList<>();
        for (ConsumerRecord<String, String> record : records) {
            if (record.topic().equals(topic) && record.value() != null) {
                try {
                    read.add(EventJson.MAPPER.readValue(record.value(), type));
                } catch (JacksonException e) {
                    // If this was one of our messages, it leaves a gap, and its source is asked to send it again.
                    LOG.warn(
                            "Offset {} of {} is not a Forewarn message: {}",
                            record.offset(),
                            topic,
                            e.getOriginalMessage());
                }
            }
        }
        return read;
    }
}
