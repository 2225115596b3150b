package dev.forewarn.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine;

/**
 * Runs the file commands once in each format, so that a JVM started with {@code -XX:ArchiveClassesAtExit} archives the
 * classes that they load. Later runs then map those classes and don't parse them, which is most of their time.
 */
public final class ClassArchiveWarmUp {
    /** Each sample has a placeholder for a type, and two types to put there that make a breaking change. */
    private static final List<Sample> SAMPLES = List.of(
            new Sample("json", "integer", "string", """
                    {"type": "object", "required": ["id", "size"], "additionalProperties": false, "properties": {
                      "id": {"type": "string", "pattern": "^p_[0-9a-f]{4}$", "maxLength": 9}, "grade": {"enum": ["A"]},
                      "size": {"type": "array", "minItems": 1, "items": {"$ref": "#/definitions/size"}}},
                     "definitions": {"size": {"anyOf": [{"type": "%s", "minimum": 1}, {"type": "null"}]}}}
                    """),
            new Sample("avsc", "int", "string", """
                    {"type": "record", "name": "Parcel", "fields": [{"name": "size", "type": ["null", "%s"], "default": null}]}
                    """),
            new Sample("proto", "int32", "string", """
                    syntax = "proto3"; import "google/protobuf/timestamp.proto";
                    message Parcel { %s size = 1; google.protobuf.Timestamp sent = 2; }
                    """),
            new Sample("odcs.yaml", "integer", "string", """
                    apiVersion: v3.1.0
                    kind: DataContract
                    id: parcel
                    version: 1.0.0
                    schema:
                      - name: parcels
                        properties:
                          - {name: size, logicalType: %s, required: true, description: "In mm"}
                    slaProperties: [{property: latency, value: 15, unit: minutes}]
                    """),
            new Sample("v1.yaml", "old", "new", """
                    apiVersion: data-contracts/v1
                    kind: DataContract
                    metadata: {name: parcel, version: 1.0.0, owner: depot}
                    sla: {freshness_sla_minutes: 10, breaking_change_notice_days: 14}
                    schema: {format: json-schema, path: %s.json}
                    quality_rules: [{field: id, rule: not_null, severity: error}, {field: size, rule: "array_length >= 1"}]
                    """));

    private record Sample(String extension, String before, String after, String template) {}

    private ClassArchiveWarmUp() {}

    public static void main(String[] args) throws IOException {
        Path folder = Files.createTempDirectory("forewarn-rehearsal");
        try {
            play(folder);
        } finally {
            try (Stream<Path> files = Files.list(folder)) {
                for (Path file : files.toList()) {
                    Files.delete(file);
                }
            }
            Files.delete(folder);
        }
    }

    /** Runs the commands, and returns their exit statuses. */
    static List<Integer> play(Path folder) throws IOException {
        List<Integer> statuses = new ArrayList<>(List.of(run("--help")));
        for (Sample sample : SAMPLES) {
            String old = Files.writeString(
                            folder.resolve("old." + sample.extension()),
                            sample.template().replace("%s", sample.before()))
                    .toString();
            String changed = Files.writeString(
                            folder.resolve("new." + sample.extension()),
                            sample.template().replace("%s", sample.after()))
                    .toString();
            statuses.add(run("lint", old));
            statuses.add(run("diff", old, changed));
            statuses.add(run("diff", old, changed, "--output", "json"));
            statuses.add(run("export", old, "--to", "odcs"));
        }
        return statuses;
    }

    private static int run(String... args) {
        PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
        return ForewarnCommand.run(args, nowhere, nowhere, CommandLine.Help.Ansi.OFF);
    }
}
