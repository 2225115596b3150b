package dev.forewarn.client;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** A server on loopback whose answers a test sets, and which can hang or fail. */
final class StandIn implements AutoCloseable {
    final Map<String, String> answers = new ConcurrentHashMap<>();
    final List<String> taken = new CopyOnWriteArrayList<>();
    final AtomicInteger requests = new AtomicInteger();
    volatile CompletableFuture<?> gate = CompletableFuture.completedFuture(true);

    private final HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);

    StandIn() throws IOException {
        server.createContext("/api/v1", this::answer);
        server.start();
    }

    URI url() {
        return URI.create("http://127.0.0.1:" + server.getAddress().getPort());
    }

    @Override
    public void close() {
        gate.complete(null);
        server.stop(0);
    }

    /** A path with no answer gets what a proxy says when Forewarn is away. */
    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            String body = new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8);
            String answer = answers.get(exchange.getRequestURI().getPath().substring("/api/v1".length()));
            requests.incrementAndGet();
            gate.join();
            if (answer == null) {
                exchange.sendResponseHeaders(502, -1);
            } else {
                taken.add(body);
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody().write(answer.replace('\'', '"').getBytes(StandardCharsets.UTF_8));
            }
        }
    }
}
