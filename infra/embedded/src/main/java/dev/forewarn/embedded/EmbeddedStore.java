package dev.forewarn.embedded;

import dev.forewarn.embedded.mongo.DurableBackend;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The embedded MongoDB of a data folder without its Kafka, for work on the data alone. */
public final class EmbeddedStore implements AutoCloseable {
    private final DataFolder folder;
    private final EmbeddedMongo mongo;

    private EmbeddedStore(DataFolder folder, Runnable prepare) {
        this.folder = folder;
        try {
            prepare.run();
            this.mongo = EmbeddedMongo.start(folder.resolve(EmbeddedEngines.MONGO));
        } catch (RuntimeException e) {
            folder.close();
            throw e;
        }
    }

    /** Locks the folder, as a server does, and serves its data. */
    public static EmbeddedStore in(Path dataFolder) {
        return new EmbeddedStore(DataFolder.claim(dataFolder), () -> {});
    }

    /** Serves a snapshot of a folder's data, copied to {@code scratch}. A server may be running on the folder meanwhile. */
    public static EmbeddedStore copyOf(Path dataFolder, Path scratch) {
        Path original = dataFolder.resolve(EmbeddedEngines.MONGO).resolve(EmbeddedMongo.FILE);
        if (!Files.isRegularFile(original)) {
            throw new DataFolderException(
                    "There is no Forewarn data that you can read in " + dataFolder.toAbsolutePath()
                            + ". Name the folder with --data, or a database with FOREWARN_MONGODB_URI.");
        }
        DataFolder folder = DataFolder.claim(scratch);
        return new EmbeddedStore(folder, () -> {
            try {
                DataFolder.checkFormat(dataFolder);
                DurableBackend.copy(
                        original,
                        Files.createDirectory(folder.resolve(EmbeddedEngines.MONGO))
                                .resolve(EmbeddedMongo.FILE));
            } catch (IOException e) {
                throw new DataFolderException("Cannot copy " + original + " (" + e + ").", e);
            }
        });
    }

    /** Whether a server was ever started on the folder, so that messages may wait in its Kafka. */
    public boolean hasKafka() {
        return Files.exists(folder.resolve(EmbeddedEngines.KAFKA));
    }

    public String uri() {
        return mongo.uri();
    }

    @Override
    public void close() {
        try (folder) {
            mongo.close();
        }
    }
}
