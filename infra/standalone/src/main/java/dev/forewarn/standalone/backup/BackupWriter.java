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
import dev.forewarn.events.ServiceName;
import dev.forewarn.events.id.Sha256;
import dev.forewarn.platform.log.CommitLog;
import dev.forewarn.platform.log.LogHead;
import dev.forewarn.platform.log.RestoreMarker;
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
 * Writes all collections of the three databases, as they were at one moment. That is the state that a crash at that
 * moment would have left, which the services are built to recover from.
 */
final class BackupWriter {
    private final Map<ServiceName, MongoDatabase> databases;
    private final @Nullable ClientSession snapshot;

    private BackupWriter(Map<ServiceName, MongoDatabase> databases, @Nullable ClientSession snapshot) {
        this.databases = databases;
        this.snapshot = snapshot;
    }

    /** Reads a replica set through a snapshot session. Any other server is read twice, to see that nothing changed. */
    static BackupManifest write(
            MongoClient client, Map<ServiceName, MongoDatabase> databases, List<Path> keys, OutputStream file)
            throws IOException {
        Document server = client.getDatabase("admin").runCommand(new Document("hello", 1));
        if (server.containsKey("setName") || "isdbgrid".equals(server.get("msg"))) {
            try (ClientSession snapshot = client.startSession(
                    ClientSessionOptions.builder().snapshot(true).build())) {
                return new BackupWriter(databases, snapshot).write(keys, file);
            }
        }
        BackupWriter writer = new BackupWriter(databases, null);
        BackupManifest manifest = writer.write(keys, file);
        if (!manifest.services()
                .equals(writer.write(List.of(), OutputStream.nullOutputStream()).services())) {
            throw new BackupException(
                    "The data changed while it was read, and this MongoDB is no replica set. Stop the services, and try again.");
        }
        return manifest;
    }

    private BackupManifest write(List<Path> keys, OutputStream file) throws IOException {
        Instant takenAt = Instant.now().truncatedTo(ChronoUnit.MILLIS);
        ZipOutputStream zip = new ZipOutputStream(file);
        zip.setLevel(Deflater.BEST_SPEED);
        Map<ServiceName, BackupManifest.Service> services = new EnumMap<>(ServiceName.class);
        for (Map.Entry<ServiceName, MongoDatabase> service : databases.entrySet()) {
            services.put(service.getKey(), write(service.getKey(), service.getValue(), zip));
        }
        if (services.values().stream().allMatch(service -> service.collections().isEmpty())) {
            throw new BackupException(
                    "There is no site in these databases. Check FOREWARN_MONGODB_URI and forewarn.database-prefix.");
        }
        Map<String, String> hashes = new TreeMap<>();
        for (Path key : keys) {
            byte[] bytes = Files.readAllBytes(key);
            zip.putNextEntry(
                    new ZipEntry(BackupManifest.entryOfKey(key.getFileName().toString())));
            zip.write(bytes);
            hashes.put(key.getFileName().toString(), Sha256.of(bytes));
        }
        BackupManifest manifest = new BackupManifest(BackupManifest.FORMAT, takenAt, services, hashes);
        zip.putNextEntry(new ZipEntry(BackupManifest.ENTRY));
        zip.write(EventJson.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsBytes(manifest));
        zip.finish();
        return manifest;
    }

    private BackupManifest.Service write(ServiceName service, MongoDatabase database, ZipOutputStream zip)
            throws IOException {
        new RestoreMarker(database).requireClear();
        // The first read fixes the snapshot's moment, so it comes before the collections are listed.
        LogHead head = CommitLog.headAt(find(database.getCollection(CommitLog.COLLECTION))
                .sort(Sorts.descending("_id"))
                .first());
        List<BackupManifest.Part> parts = new ArrayList<>();
        for (String name : collectionsOf(database)) {
            zip.putNextEntry(new ZipEntry(BackupManifest.entryOf(service, name)));
            parts.add(write(database.getCollection(name, RawBsonDocument.class), zip));
        }
        return new BackupManifest.Service(head, parts);
    }

    private BackupManifest.Part write(MongoCollection<RawBsonDocument> collection, OutputStream entry)
            throws IOException {
        MessageDigest digest = BackupArchive.sha256();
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
        return new BackupManifest.Part(
                collection.getNamespace().getCollectionName(),
                documents,
                HexFormat.of().formatHex(digest.digest()),
                indexes);
    }

    static List<String> collectionsOf(MongoDatabase database) {
        return database.listCollectionNames().into(new ArrayList<>()).stream()
                .filter(name -> !name.startsWith("system.") && !RestoreMarker.isOwn(name))
                .sorted()
                .toList();
    }

    private <T> FindIterable<T> find(MongoCollection<T> collection) {
        return snapshot == null ? collection.find() : collection.find(snapshot);
    }
}
