package dev.forewarn.migration.lineage;

import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** A dataset as OpenLineage names it. */
record LineageDataset(String namespace, String name) {
    private static final Set<String> STREAMS = Set.of("kafka", "pubsub", "pulsar", "kinesis");
    private static final Set<String> STORAGE =
            Set.of("file", "s3", "s3a", "s3n", "gs", "hdfs", "dbfs", "abfs", "abfss", "wasb", "wasbs", "oss");

    /** Returns empty if the node has no name. */
    static Optional<LineageDataset> in(JsonNode node) {
        JsonNode name = node.path("name");
        JsonNode namespace = node.path("namespace");
        return name.isString() && !name.asString().isBlank()
                ? Optional.of(new LineageDataset(namespace.isString() ? namespace.asString() : "", name.asString()))
                : Optional.empty();
    }

    boolean isFileOrTopic() {
        return STORAGE.contains(scheme()) || STREAMS.contains(scheme());
    }

    /** Returns the dataset's location in the form that contracts use. */
    String location() {
        String scheme = scheme();
        if (STREAMS.contains(scheme)) {
            // Pub/Sub writes topic:project:name.
            return "topic:" + name.substring(name.lastIndexOf(':') + 1);
        }
        if (STORAGE.contains(scheme)) {
            return namespace.contains("://")
                    ? "path:" + namespace.replaceFirst("/$", "") + "/" + name.replaceFirst("^/", "")
                    : "path:" + name;
        }
        return table();
    }

    /** The location of a table of this name, whatever the namespace. */
    String table() {
        String dotted = namespace.startsWith("arn:aws:glue:")
                ? name.replaceFirst("^table/", "").replace('/', '.')
                : name;
        return "table:" + dotted.replaceAll("[\"`\\[\\]]", "").toLowerCase(Locale.ROOT);
    }

    private String scheme() {
        return namespace.split(":", 2)[0].toLowerCase(Locale.ROOT);
    }
}
