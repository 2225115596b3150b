package dev.forewarn.standalone.backup;

import static java.util.Objects.requireNonNull;

import dev.forewarn.events.ServiceName;
import dev.forewarn.events.Wording;
import dev.forewarn.platform.log.LogHead;
import java.io.PrintWriter;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * What a backup holds. The backup is a ZIP file: this as JSON, each collection as its BSON documents in a row, and the
 * key files.
 *
 * @param keys the SHA-256 of each key file, by its name
 */
record BackupManifest(int format, Instant takenAt, Map<ServiceName, Service> services, Map<String, String> keys) {
    static final int FORMAT = 1;
    static final String ENTRY = "manifest.json";
    static final Pattern KEY_NAME = Pattern.compile("\\w[\\w.-]*\\.key");

    record Service(LogHead log, List<Part> collections) {}

    /** @param indexes each as MongoDB describes it, in JSON */
    record Part(String name, long documents, String sha256, List<String> indexes) {}

    static String entryOf(ServiceName service, String collection) {
        return service + "/" + collection + ".bson";
    }

    static String entryOfKey(String name) {
        return "keys/" + name;
    }

    Service of(ServiceName service) {
        return requireNonNull(services.get(service));
    }

    void print(PrintWriter out) {
        for (ServiceName source : ServiceName.values()) {
            List<Part> parts = of(source).collections();
            out.printf(
                    "  %-13s %s; %s in %s%n",
                    source,
                    Wording.count(of(source).log().event(), "event"),
                    Wording.count(parts.stream().mapToLong(Part::documents).sum(), "document"),
                    Wording.count(parts.size(), "collection"));
        }
        out.printf("  %-13s %s%n", "key files", keys.isEmpty() ? "none" : String.join(", ", keys.keySet()));
    }
}
