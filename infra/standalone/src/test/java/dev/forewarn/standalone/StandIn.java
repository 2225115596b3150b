package dev.forewarn.standalone;

import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.forewarn.events.EventJson;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Plays Slack, PagerDuty or a webhook's receiver, on loopback. A path answers as it was told to, and then with 200. */
final class StandIn implements AutoCloseable {
    /** In place of a status: no answer until {@link #hangUp}. */
    static final int SILENCE = 0;

    /** In place of a status: a 429 that asks for a day's pause. */
    static final int AWAY_FOR_A_DAY = 1;

    static final Duration RETRY_AFTER = Duration.ofMinutes(10);

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Map<String, Queue<Integer>> scripts = new ConcurrentHashMap<>();
    private final List<Call> calls = new CopyOnWriteArrayList<>();
    private final CompletableFuture<Void> hungUp = new CompletableFuture<>();
    private final HttpServer server;

    record Call(String path, Headers headers, String body) {
        String header(String name) {
            return headers.getFirst(name);
        }

        String at(String pointer) {
            return EventJson.MAPPER.readTree(body).at(pointer).asString("");
        }
    }

    StandIn() {
        try {
            server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.setExecutor(threads);
        server.createContext("/", this::answer);
        server.start();
    }

    /** The URL of a path that gives these answers first. */
    String url(String path, Integer... statuses) {
        scripts.put("/" + path, new ConcurrentLinkedQueue<>(List.of(statuses)));
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/" + path;
    }

    List<Call> calls(String path) {
        return calls.stream().filter(call -> call.path().equals("/" + path)).toList();
    }

    int callCount() {
        return calls.size();
    }

    void hangUp() {
        hungUp.complete(null);
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            String path = exchange.getRequestURI().getPath();
            String body = new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8);
            calls.add(new Call(path, exchange.getRequestHeaders(), body));
            int status = requireNonNullElse(scripts.get(path).poll(), 200);
            if (status == SILENCE) {
                hungUp.join();
                return;
            }
            if (status == 429 || status == AWAY_FOR_A_DAY) {
                Duration pause = status == 429 ? RETRY_AFTER : Duration.ofDays(1);
                exchange.getResponseHeaders().add("Retry-After", Long.toString(pause.toSeconds()));
                status = 429;
            }
            // It repeats what it was sent, as careless servers do.
            byte[] echo = (path + body).getBytes(StandardCharsets.UTF_8);
            exchange.sendResponseHeaders(status, echo.length);
            exchange.getResponseBody().write(echo);
        }
    }

    @Override
    public void close() {
        hangUp();
        server.stop(0);
        threads.shutdown();
    }
}
