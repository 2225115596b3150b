package dev.forewarn.embedded;

import de.bwaldvogel.mongo.MongoServer;
import dev.forewarn.embedded.mongo.DurableBackend;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A server that speaks MongoDB's protocol on a free loopback port, without a password.
 *
 * <p>All data is in the heap. An index serves equality and {@code $in} on its first fields, and {@code _id} also serves
 * ranges and sorting; other queries and all aggregations read the whole collection. There are no transactions, change
 * streams or pipeline updates, and no TTL, text or partial indexes.
 */
public final class EmbeddedMongo implements AutoCloseable {

    static final String FILE = "documents.sqlite";

    /** Each connection stays on one thread, so with many threads a query seldom waits behind another's long write. */
    private static final int THREADS = 64;

    private final MongoServer server;
    private final String uri;

    private EmbeddedMongo(DurableBackend backend) {
        server = new MongoServer(backend);
        server.bind(Loopback.anyPort(), 1, THREADS);
        uri = server.getConnectionString();
    }

    /** Starts with what the folder holds. A write is on disk before it is acknowledged. */
    public static EmbeddedMongo start(Path folder) {
        try {
            Files.createDirectories(folder);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot make the folder " + folder + ": " + e, e);
        }
        return new EmbeddedMongo(DurableBackend.on(folder.resolve(FILE)));
    }

    /** Starts empty and keeps nothing, for tests. */
    public static EmbeddedMongo inMemory() {
        return new EmbeddedMongo(DurableBackend.inMemory());
    }

    /** The connection string, which names no database: {@code mongodb://127.0.0.1:PORT}. */
    public String uri() {
        return uri;
    }

    @Override
    public void close() {
        server.shutdownNow();
    }
}
