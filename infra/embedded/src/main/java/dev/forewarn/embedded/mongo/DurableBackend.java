package dev.forewarn.embedded.mongo;

import de.bwaldvogel.mongo.MongoDatabase;
import de.bwaldvogel.mongo.backend.AbstractMongoBackend;
import de.bwaldvogel.mongo.backend.QueryResult;
import de.bwaldvogel.mongo.backend.Utils;
import de.bwaldvogel.mongo.bson.Document;
import de.bwaldvogel.mongo.exception.MongoServerError;
import de.bwaldvogel.mongo.exception.MongoServerException;
import de.bwaldvogel.mongo.wire.message.MongoQuery;
import io.netty.channel.Channel;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs one command at a time, each as one transaction that is committed before the reply. So nobody sees a write that
 * a crash could take back. After a storage error the heap may be ahead of the disk, and every later command is refused.
 */
public final class DurableBackend extends AbstractMongoBackend {

    private static final Logger LOG = LoggerFactory.getLogger(DurableBackend.class);
    private static final int INTERNAL_ERROR = 1;

    private final Storage storage;
    private final Map<String, Database> databases = new HashMap<>();
    private @Nullable Throwable failure;

    DurableBackend(Storage storage) {
        this.storage = storage;
        try {
            storage.namespaces().forEach(namespace -> resolveDatabase(Utils.getDatabaseNameFromFullName(namespace)));
        } catch (RuntimeException e) {
            storage.close();
            throw e;
        }
    }

    /** Loads the documents in a SQLite file, which is made if it is missing. */
    public static DurableBackend on(Path file) {
        return new DurableBackend(new SqliteStorage(file));
    }

    /** Copies a file as it is between two commands, even while another process serves it. */
    public static void copy(Path file, Path target) {
        SqliteStorage.copy(file, target);
    }

    /** Behaves the same, and keeps nothing. */
    public static DurableBackend inMemory() {
        return new DurableBackend(Storage.NONE);
    }

    @Override
    public synchronized Document handleCommand(Channel channel, String database, String command, Document query) {
        if (failure != null) {
            return refusal(failure);
        }
        try {
            return runAndCommit(channel, database, command, query);
        } catch (StorageException | VirtualMachineError e) {
            failure = e;
            LOG.error("The embedded MongoDB could not store a change. It refuses all commands until a restart.", e);
            return refusal(e);
        }
    }

    /** A command that fails half-way keeps what it had done, as on a real server, so that part is committed too. */
    private Document runAndCommit(Channel channel, String database, String command, Document query) {
        Document reply;
        try {
            reply = command.equals("hello")
                    ? super.handleCommand(channel, database, "ismaster", query).append("isWritablePrimary", true)
                    : super.handleCommand(channel, database, command, query);
        } catch (StorageException e) {
            throw e;
        } catch (MongoServerError e) {
            reply = error(e.getCode(), e.getMessageWithoutErrorCode());
        } catch (MongoServerException e) {
            reply = error(INTERNAL_ERROR, e.getMessageWithoutErrorCode());
        } catch (RuntimeException e) {
            LOG.error("The embedded MongoDB could not run {} on {}", command, database, e);
            reply = error(INTERNAL_ERROR, "The embedded MongoDB could not run " + command + ": " + e);
        }
        storage.commit();
        return reply;
    }

    private static Document refusal(Throwable cause) {
        return error(
                INTERNAL_ERROR,
                "The embedded MongoDB stopped after a storage error. Mend the cause and restart Forewarn;"
                        + " every acknowledged write is kept. " + cause.getMessage());
    }

    private static Document error(int code, String message) {
        return new Document("ok", 0).append("code", code).append("errmsg", message);
    }

    /** Queries of the old wire protocol would go round the lock, and no current driver sends them. */
    @Override
    public QueryResult handleQuery(MongoQuery query) {
        throw new MongoServerException("OP_QUERY is only for the handshake. Use a current driver.");
    }

    @Override
    protected MongoDatabase openOrCreateDatabase(String name) {
        return databases.computeIfAbsent(name, unused -> new Database(name, storage, getCursorRegistry()));
    }

    @Override
    public synchronized void dropDatabase(String name) {
        super.dropDatabase(name);
        databases.remove(name);
    }

    @Override
    public synchronized void close() {
        super.close();
        storage.close();
    }
}
