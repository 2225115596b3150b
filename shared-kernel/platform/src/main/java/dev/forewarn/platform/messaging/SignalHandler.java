package dev.forewarn.platform.messaging;

import dev.forewarn.events.ServiceName;
import dev.forewarn.platform.host.Host;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.LongConsumer;

/**
 * Acts on other services' signals. A watermark counts only once the inbox has handled its sender's log up to it. One
 * that keeps waiting shows that messages were lost, so the sender is asked to resend them.
 */
final class SignalHandler {
    private static final Duration GAP_TIMEOUT = Duration.ofSeconds(4);
    private static final Duration TOO_OLD = Duration.ofMinutes(1);
    private static final int MOST_WAITING = 1000;

    private final ServiceName self;
    private final InboxProgress progress;
    private final KafkaOutbox outbox;
    private final LongConsumer resend;
    private final ReportExchange reports;
    private final Host host;
    private final Map<ServiceName, Deque<Signal>> waiting = new EnumMap<>(ServiceName.class);
    private final Map<ServiceName, Stall> stalls = new EnumMap<>(ServiceName.class);

    private record Stall(long handled, Instant since) {}

    SignalHandler(
            ServiceName self,
            InboxProgress progress,
            KafkaOutbox outbox,
            LongConsumer resend,
            ReportExchange reports,
            Host host) {
        this.reports = reports;
        this.self = self;
        this.progress = progress;
        this.outbox = outbox;
        this.resend = resend;
        this.host = host;
    }

    void receive(Signal signal) {
        if (signal.from() == self || (signal.to() != null && signal.to() != self)) {
            return;
        }
        boolean recent = signal.sentAt().plus(TOO_OLD).isAfter(host.now());
        if (signal.kind() == Signal.Kind.RESEND) {
            resend.accept(signal.number());
        } else if (recent && signal.kind() == Signal.Kind.MARK) {
            Deque<Signal> queue = waiting.computeIfAbsent(signal.from(), source -> new ArrayDeque<>());
            queue.add(signal);
            if (queue.size() > MOST_WAITING) {
                queue.remove();
            }
        } else if (recent) {
            reports.receive(signal);
        }
    }

    /** Acts on the signals that the inbox has caught up with. */
    void settle() {
        reports.answer();
        waiting.forEach((source, queue) -> {
            if (!queue.isEmpty()) {
                settle(source, queue);
            }
        });
    }

    @SuppressWarnings("FutureReturnValueIgnored") // If this request is lost, the gap remains, and it is sent again.
    private void settle(ServiceName source, Deque<Signal> queue) {
        long handled = progress.of(source).handled();
        queue.stream()
                .filter(watermark -> watermark.number() <= handled)
                .max(Comparator.comparing(Signal::sentAt))
                .ifPresent(progress::reached);
        queue.removeIf(signal -> signal.number() <= handled);

        Stall stall = stalls.get(source);
        if (queue.isEmpty()) {
            stalls.remove(source);
        } else if (stall == null || stall.handled() != handled) {
            stalls.put(source, new Stall(handled, host.now()));
        } else if (stall.since().plus(GAP_TIMEOUT).isBefore(host.now())) {
            outbox.askToResend(source, handled + 1);
            stalls.remove(source);
        }
    }
}
