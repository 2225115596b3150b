package dev.forewarn.engine.read;

import static java.util.Objects.requireNonNullElse;

import dev.forewarn.engine.document.DocumentNode;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The file formats, and how each is told from its content. */
enum ContractFormat {
    ODCS("odcs"),
    DCS("dcs"),
    DATA_CONTRACTS_V1("data-contracts/v1"),
    DBT("dbt"),
    SODA("soda"),
    ASYNCAPI("asyncapi"),
    OPENAPI("openapi"),
    AVRO("avro"),
    JSON_SCHEMA("json-schema"),
    PROTOBUF("protobuf");

    private static final Set<String> AVRO_ONLY =
            Set.of("record", "error", "enum", "fixed", "map", "int", "long", "float", "double", "bytes");
    private static final List<String> JSON_SCHEMA_KEYS = List.of(
            "$schema",
            "$id",
            "$ref",
            "$defs",
            "type",
            "properties",
            "items",
            "allOf",
            "anyOf",
            "oneOf",
            "enum",
            "const",
            "definitions",
            "required",
            "additionalProperties",
            "patternProperties",
            "not",
            "if",
            "pattern",
            "minimum",
            "maximum",
            "minLength",
            "maxLength",
            "format");

    private final String label;

    ContractFormat(String label) {
        this.label = label;
    }

    String label() {
        return label;
    }

    /** Whether a file of this format is expected to say its own id and version. */
    boolean standalone() {
        return this == ODCS || this == DCS || this == DATA_CONTRACTS_V1;
    }

    /** Whether the first thing after comments is a Protobuf statement. */
    static boolean isProtobuf(String file, String text) {
        if (file.endsWith(".proto")) {
            return true;
        }
        int at = 0;
        while (at < text.length()) {
            if (Character.isWhitespace(text.charAt(at))) {
                at++;
            } else if (text.startsWith("//", at) || text.startsWith("/*", at)) {
                String closing = text.startsWith("//", at) ? "\n" : "*/";
                int end = text.indexOf(closing, at + 2);
                at = end < 0 ? text.length() : end + closing.length();
            } else {
                break;
            }
        }
        String start = text.substring(at, Math.min(text.length(), at + 40));
        return start.matches("(?s)((syntax|edition)\\s*=|(package|import|option|message|enum|service)\\s+[\\w\"'(]).*");
    }

    static @Nullable ContractFormat of(DocumentNode root) {
        String apiVersion = requireNonNullElse(root.text("apiVersion"), "");
        if (apiVersion.startsWith("data-contracts/")) {
            return DATA_CONTRACTS_V1;
        }
        if (root.get("dataContractSpecification") != null) {
            return DCS;
        }
        if ("DataContract".equalsIgnoreCase(root.text("kind"))
                || (root.get("kind") == null && apiVersion.matches("v[23]\\.\\d.*"))) {
            return ODCS;
        }
        if (root.get("models") instanceof DocumentNode.Sequence || isManifest(root)) {
            return DBT;
        }
        if (root.get("models") instanceof DocumentNode.Mapping && root.get("info") != null) {
            return DCS;
        }
        if (root.get("dataset") instanceof DocumentNode.Scalar
                && (root.get("columns") != null || root.get("checks") != null)) {
            return SODA;
        }
        if (root.text("asyncapi") != null) {
            return ASYNCAPI;
        }
        return root.text("openapi") != null ? OPENAPI : ofSchema(root);
    }

    static @Nullable ContractFormat ofSchema(DocumentNode root) {
        String file = root.place().file();
        if (file.endsWith(".avsc") || isAvro(root)) {
            return AVRO;
        }
        boolean keyword = JSON_SCHEMA_KEYS.stream().anyMatch(key -> root.get(key) != null);
        boolean empty = root instanceof DocumentNode.Mapping mapping
                && mapping.entries().isEmpty();
        return (keyword || empty)
                        && Stream.of("swagger", "openapi", "asyncapi", "apiVersion")
                                .allMatch(key -> root.get(key) == null)
                ? JSON_SCHEMA
                : null;
    }

    static boolean isManifest(DocumentNode root) {
        DocumentNode metadata = root.get("metadata");
        return root.get("nodes") instanceof DocumentNode.Mapping
                && metadata != null
                && metadata.get("dbt_schema_version") != null;
    }

    private static boolean isAvro(DocumentNode node) {
        if (node instanceof DocumentNode.Scalar scalar) {
            return AVRO_ONLY.contains(scalar.text())
                    || scalar.text().equals("string")
                    || scalar.text().equals("boolean");
        }
        if (node instanceof DocumentNode.Sequence union) {
            return union.items().stream().anyMatch(ContractFormat::isAvro);
        }
        DocumentNode items = node.get("items");
        return node.get("$schema") == null
                && (AVRO_ONLY.contains(requireNonNullElse(node.text("type"), ""))
                        || node.get("logicalType") != null
                        || (items != null && isAvro(items)));
    }
}
