package dev.forewarn.embedded;

import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/** MongoDB and Kafka on one data folder, which nothing else may use until they are closed. */
public final class EmbeddedEngines implements AutoCloseable {

    static final String MONGO = "mongo";
    static final String KAFKA = "kafka";

    private final DataFolder folder;
    private final EmbeddedMongo mongo;
    private final EmbeddedKafka kafka;

    private EmbeddedEngines(DataFolder folder, EmbeddedMongo mongo, EmbeddedKafka kafka) {
        this.folder = folder;
        this.mongo = mongo;
        this.kafka = kafka;
    }

    /**
     * Starts both engines side by side. The folder is made if it is missing, and made private to its owner.
     *
     * @throws DataFolderInUseException if another Forewarn runs on the folder
     * @throws DataFolderException if it cannot be written, or has a newer format
     */
    public static EmbeddedEngines start(Path dataFolder) {
        DataFolder folder = DataFolder.claim(dataFolder);
        CompletableFuture<EmbeddedMongo> mongo =
                inBackground("mongo-start", () -> EmbeddedMongo.start(folder.resolve(MONGO)));
        CompletableFuture<EmbeddedKafka> kafka =
                inBackground("kafka-open", () -> EmbeddedKafka.start(folder.resolve(KAFKA)));
        try {
            CompletableFuture.allOf(mongo, kafka).join();
            return new EmbeddedEngines(folder, mongo.join(), kafka.join());
        } catch (CompletionException e) {
            if (!mongo.isCompletedExceptionally()) {
                mongo.join().close();
            }
            if (!kafka.isCompletedExceptionally()) {
                kafka.join().close();
            }
            folder.close();
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    public String mongoUri() {
        return mongo.uri();
    }

    public String kafkaServers() {
        return kafka.bootstrapServers();
    }

    @Override
    public void close() {
        try (folder;
                mongo) {
            kafka.close();
        }
    }

    /** Starts a new thread, since it inherits the caller's class loader and the common pool's threads do not. */
    private static <T> CompletableFuture<T> inBackground(String name, Supplier<T> start) {
        return CompletableFuture.supplyAsync(start, work -> new Thread(work, name).start());
    }
}
