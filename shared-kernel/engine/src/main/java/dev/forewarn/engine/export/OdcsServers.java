package dev.forewarn.engine.export;

import static java.util.Objects.requireNonNullElse;

import dev.forewarn.engine.document.DocumentNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes servers as far as the official ODCS schema allows, which differs by type. */
final class OdcsServers {
    /** Maps each server type to its keys, written as "required keys/optional keys". */
    private static final Map<String, String> KEYS = new HashMap<>();

    static {
        allow("api", "location/");
        allow("athena", "stagingDir schema/catalog regionName");
        allow("azure", "location format/delimiter");
        allow("bigquery", "project dataset/");
        allow("clickhouse mysql synapse", "host port database/");
        allow("cloudsql postgres postgresql vertica", "host port database schema/");
        allow("databricks", "catalog schema/host");
        allow("db2", "host port database/schema");
        allow("denodo", "host port/database");
        allow("dremio", "host port/schema");
        allow("duckdb", "database/schema");
        allow("glue", "account database/location format");
        allow("hive impala informix zen", "host database/port");
        allow("kafka", "host/format");
        allow("kinesis", "/region format");
        allow("local", "path format/");
        allow("oracle", "host port serviceName/");
        allow("presto", "host/catalog schema");
        allow("pubsub", "project/");
        allow("redshift", "database schema/host region account");
        allow("s3", "location/endpointUrl format delimiter");
        allow("snowflake", "account database schema/host port warehouse");
        allow("sqlserver", "host database schema/port");
        allow("trino", "host port catalog schema/");
        allow(
                "custom",
                "/account catalog database dataset delimiter endpointUrl format host location path port project region "
                        + "regionName schema serviceName stagingDir warehouse stream");
    }

    private OdcsServers() {}

    private static void allow(String types, String keys) {
        for (String type : types.split(" ")) {
            KEYS.put(type, keys);
        }
    }

    /** A server that lacks what its type requires is written as a custom one. */
    static List<MappingBuilder> standard(DocumentNode.Sequence servers) {
        List<MappingBuilder> written = new ArrayList<>();
        for (DocumentNode server : servers.items()) {
            String type = requireNonNullElse(server.text("type"), "");
            String required = KEYS.getOrDefault(type, "type-is-unknown/").split("/", -1)[0];
            if (!required.isEmpty() && !Stream.of(required.split(" ")).allMatch(key -> value(server, key) != null)) {
                type = "custom";
            }
            MappingBuilder tree = new MappingBuilder()
                    .with("server", requireNonNullElse(server.text("server"), "server"))
                    .with("type", type);
            for (String key : ("environment description " + KEYS.get(type)).split("[ /]+")) {
                tree.with(key, value(server, key));
            }
            written.add(tree);
        }
        return written;
    }

    private static @Nullable DocumentNode value(DocumentNode server, String key) {
        DocumentNode value = server.get(key);
        return value != null && (key.equals("port") ? OdcsNoteShapes.WHOLE : OdcsNoteShapes.TEXT).test(value)
                ? value
                : null;
    }
}
