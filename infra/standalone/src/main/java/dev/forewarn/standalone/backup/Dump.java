package dev.forewarn.standalone.backup;

import com.mongodb.ClientSessionOptions;
import com.mongodb.client.ClientSession;
import com.mongodb.client.FindIterable;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoCursor;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Sorts;
import dev.forewarn.events.EventJson;
import dev.forewarn.events.Source;
import dev.forewarn.events.id.Sha256;
import dev.forewarn.platform.log.CommitLog;
import dev.forewarn.platform.log.LogHead;
import dev.forewarn.platform.log.RestoreMark;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.bson.Document;
import org.bson.RawBsonDocument;
import org.jspecify.annotations.Nullable;

/**
 * Writes whatever collections the three databases hold, as they were at one moment. That is the state that a crash at that
 * moment would have left, which the services are built to go on from.
 */
final class Dump {
    private final Map<Source, MongoDatabase> databases;
    private final @Nullable ClientSession snapshot;

    private Dump(Map<Source, MongoDatabase> databases, @Nullable ClientSession snapshot) {
        this.databases = databases;
        this.snapshot = snapshot;
    }

    /** A replica set can be read at one moment while it changes. Any other server is read twice, to see that it did not. */
    static Manifest write(MongoClient client, Map<Source, MongoDatabase> databases, List<Path> keys, OutputStream file)
            throws IOException {
        Document server = client.getDatabase("admin").runCommand(new Document("hello", 1));
        if (server.containsKey("setName") || "isdbgrid".equals(server.get("msg"))) {
            try (ClientSession snapshot = client.startSession(
                    ClientSessionOptions.builder().snapshot(true).build())) {
                return new Dump(databases, snapshot).write(keys, file);
            }
        }
        Dump dump = new Dump(databases, null);
        Manifest manifest = dump.write(keys, file);
        if (!manifest.services()
                .equals(dump.write(List.of(), OutputStream.nullOutputStream()).services())) {
            throw new BackupException(
                    "The data changed while it was read, and this MongoDB is no replica set. Stop the services, and try again.");
        }
        return manifest;
    }

    private Manifest write(List<Path> keys, OutputStream file) throws IOException {
        Instant takenAt = Instant.now().truncatedTo(ChronoUnit.MILLIS);
        ZipOutputStream zip = new ZipOutputStream(file);
        zip.setLevel(Deflater.BEST_SPEED);
        Map<Source, Manifest.Service> services = new EnumMap<>(Source.class);
        for (Map.Entry<Source, MongoDatabase> service : databases.entrySet()) {
            services.put(service.getKey(), write(service.getKey(), service.getValue(), zip));
        }
        if (services.values().stream().allMatch(service -> service.collections().isEmpty())) {
            throw new BackupException(
                    "There is no site in these databases. Check FOREWARN_MONGODB_URI and forewarn.database-prefix.");
        }
        Map<String, String> hashes = new TreeMap<>();
        for (Path key : keys) {
            byte[] bytes = Files.readAllBytes(key);
            zip.putNextEntry(new ZipEntry(Manifest.entryOfKey(key.getFileName().toString())));
            zip.write(bytes);
            hashes.put(key.getFileName().toString(), Sha256.of(bytes));
        }
        Manifest manifest = new Manifest(Manifest.FORMAT, takenAt, services, hashes);
        zip.putNextEntry(new ZipEntry(Manifest.ENTRY));
        zip.write(EventJson.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsBytes(manifest));
        zip.finish();
        return manifest;
    }

    private Manifest.Service write(Source service, MongoDatabase database, ZipOutputStream zip) throws IOException {
        new RestoreMark(database).requireClear();
        // The first read fixes the snapshot's moment, so it comes before the collections are listed.
        LogHead head = CommitLog.headAt(find(database.getCollection(CommitLog.COLLECTION))
                .sort(Sorts.descending("_id"))
                .first());
        List<Manifest.Part> parts = new ArrayList<>();
        for (String name : collectionsOf(database)) {
            zip.putNextEntry(new ZipEntry(Manifest.entryOf(service, name)));
            parts.add(write(database.getCollection(name, RawBsonDocument.class), zip));
        }
        return new Manifest.Service(head, parts);
    }

    private Manifest.Part write(MongoCollection<RawBsonDocument> collection, OutputStream entry) throws IOException {
        MessageDigest digest = Archive.sha256();
        OutputStream out = new BufferedOutputStream(new DigestOutputStream(entry, digest), 1 << 16);
        long documents = 0;
        try (MongoCursor<RawBsonDocument> found =
                find(collection).batchSize(1000).cursor()) {
            while (found.hasNext()) {
                ByteBuffer bytes = found.next().getByteBuffer().asNIO();
                out.write(bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.remaining());
                documents++;
            }
        }
        out.flush();
        List<String> indexes = new ArrayList<>();
        for (Document index : collection.listIndexes()) {
            if (!index.get("key", Document.class).keySet().equals(Set.of("_id"))) {
                index.keySet().removeAll(Set.of("v", "ns"));
                indexes.add(index.toJson());
            }
        }
        return new Manifest.Part(
                collection.getNamespace().getCollectionName(),
                documents,
                HexFormat.of().formatHex(digest.digest()),
                indexes);
    }

    static List<String> collectionsOf(MongoDatabase database) {
        return database.listCollectionNames().into(new ArrayList<>()).stream()
                .filter(name -> !name.startsWith("system.") && !RestoreMark.isOwn(name))
                .sorted()
                .toList();
    }

    private <T> FindIterable<T> find(MongoCollection<T> collection) {
        return snapshot == null ? collection.find() : collection.find(snapshot);
    }
}
