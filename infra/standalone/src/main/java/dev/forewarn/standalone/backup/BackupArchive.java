package dev.forewarn.standalone.backup;

import dev.forewarn.events.EventJson;
import dev.forewarn.events.ServiceName;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.bson.RawBsonDocument;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;

/** A backup file that has been read through once, and matches its manifest. */
final class BackupArchive implements AutoCloseable {
    private static final int MOST_MANIFEST_BYTES = 16 * 1024 * 1024;
    private static final int MOST_DOCUMENT_BYTES = 17 * 1024 * 1024;
    private static final int BATCH = 1000;
    private static final int BATCH_BYTES = 8 * 1024 * 1024;

    private final Path file;
    private final ZipFile zip;
    private final BackupManifest manifest;

    private BackupArchive(Path file, ZipFile zip) throws IOException {
        this.file = file;
        this.zip = zip;
        this.manifest = readManifest();
        for (ServiceName service : ServiceName.values()) {
            for (BackupManifest.Part part : manifest.of(service).collections()) {
                verify(BackupManifest.entryOf(service, part.name()), part.sha256());
            }
        }
        for (Map.Entry<String, String> key : manifest.keys().entrySet()) {
            if (!BackupManifest.KEY_NAME.matcher(key.getKey()).matches()) {
                throw damaged(file, "it names a key file that no backup holds");
            }
            verify(BackupManifest.entryOfKey(key.getKey()), key.getValue());
        }
    }

    static BackupArchive open(Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            throw new BackupException("There is no file " + file + ".");
        }
        try {
            ZipFile zip = new ZipFile(file.toFile());
            try {
                return new BackupArchive(file, zip);
            } catch (IOException | RuntimeException e) {
                zip.close();
                throw e;
            }
        } catch (ZipException | EOFException e) {
            throw damaged(file, "it is cut off, or no ZIP file that can be read");
        }
    }

    BackupManifest manifest() {
        return manifest;
    }

    byte[] key(String name) throws IOException {
        try (InputStream in = entry(BackupManifest.entryOfKey(name))) {
            return in.readAllBytes();
        }
    }

    void read(ServiceName service, BackupManifest.Part part, Consumer<List<RawBsonDocument>> onBatch)
            throws IOException {
        try (DataInputStream in =
                new DataInputStream(new BufferedInputStream(entry(BackupManifest.entryOf(service, part.name()))))) {
            List<RawBsonDocument> batch = new ArrayList<>();
            long bytes = 0;
            for (long left = part.documents(); left > 0; left--) {
                int length = Integer.reverseBytes(in.readInt());
                if (length <= Integer.BYTES || length > MOST_DOCUMENT_BYTES) {
                    throw damaged(file, part.name() + " holds something other than documents");
                }
                byte[] document = ByteBuffer.allocate(length)
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .putInt(length)
                        .array();
                in.readFully(document, Integer.BYTES, length - Integer.BYTES);
                batch.add(new RawBsonDocument(document));
                bytes += length;
                if (left == 1 || batch.size() == BATCH || bytes > BATCH_BYTES) {
                    onBatch.accept(batch);
                    batch = new ArrayList<>();
                    bytes = 0;
                }
            }
            if (in.read() >= 0) {
                throw damaged(file, part.name() + " holds more documents than the manifest says");
            }
        } catch (EOFException e) {
            throw damaged(file, part.name() + " holds fewer documents than the manifest says");
        }
    }

    static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has SHA-256", e);
        }
    }

    private BackupManifest readManifest() throws IOException {
        try (InputStream in = entry(BackupManifest.ENTRY)) {
            JsonNode json = EventJson.MAPPER.readTree(in.readNBytes(MOST_MANIFEST_BYTES));
            if (json.path("format").asInt(0) > BackupManifest.FORMAT) {
                throw new BackupException("%s has format %s, from a newer Forewarn. Restore it with that."
                        .formatted(file, json.get("format")));
            }
            BackupManifest read = EventJson.MAPPER
                    .readerFor(BackupManifest.class)
                    .with(
                            DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES,
                            DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
                    .readValue(json);
            if (read == null || read.services().size() != ServiceName.values().length) {
                throw damaged(file, "its manifest lacks a service");
            }
            return read;
        } catch (JacksonException e) {
            throw damaged(file, "its manifest cannot be read");
        }
    }

    private void verify(String name, String sha256) throws IOException {
        MessageDigest digest = sha256();
        try (InputStream in = entry(name)) {
            in.transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
        }
        if (!HexFormat.of().formatHex(digest.digest()).equals(sha256)) {
            throw damaged(file, name + " does not match its checksum");
        }
    }

    private InputStream entry(String name) throws IOException {
        ZipEntry entry = zip.getEntry(name);
        if (entry == null) {
            throw damaged(file, "it lacks " + name);
        }
        return zip.getInputStream(entry);
    }

    private static BackupException damaged(Path file, String how) {
        return new BackupException("%s is no sound Forewarn backup: %s.".formatted(file, how));
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }
}
