package dev.forewarn.standalone.scale;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Calls, timed. */
final class Load {
    static final int CLIENTS = 16;

    private Load() {}

    /** Has sixteen clients share the numbers from {@code from} up to {@code to}. */
    static void share(int from, int to, IntConsumer work) {
        AtomicInteger next = new AtomicInteger(from);
        together(client -> {
            for (int number = next.getAndIncrement(); number < to; number = next.getAndIncrement()) {
                work.accept(number);
            }
        });
    }

    /** Calls a second, from sixteen clients. Each call gets its client's number. */
    static double rate(Duration time, IntConsumer call) {
        AtomicLong calls = new AtomicLong();
        long end = System.nanoTime() + time.toNanos();
        double seconds = seconds(() -> together(client -> {
            while (System.nanoTime() - end < 0) {
                call.accept(client);
                calls.incrementAndGet();
            }
        }));
        return calls.get() / seconds;
    }

    /** In milliseconds, of calls made one after the other. */
    static double p95(int calls, IntConsumer call) {
        return IntStream.range(0, calls)
                .mapToDouble(number -> 1000 * seconds(() -> call.accept(number)))
                .sorted()
                .toArray()[calls * 95 / 100];
    }

    static double seconds(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e9;
    }

    private static void together(IntConsumer client) {
        IntStream.range(0, CLIENTS)
                .mapToObj(number ->
                        CompletableFuture.runAsync(() -> client.accept(number), task -> new Thread(task).start()))
                .toList()
                .forEach(CompletableFuture::join);
    }
}
