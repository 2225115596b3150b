package dev.forewarn.engine.read;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.forewarn.engine.document.DocumentNode;
import dev.forewarn.engine.document.DocumentNode.Entry;
import dev.forewarn.engine.document.DocumentNode.Mapping;
import dev.forewarn.engine.document.DocumentNode.Sequence;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Restates a dbt manifest as the model YAML that it was built from, so that one reader serves both. */
final class DbtManifest {
    private static final Set<String> MODEL_KEYS = Set.of(
            "name",
            "description",
            "meta",
            "tags",
            "group",
            "access",
            "constraints",
            "deprecation_date",
            "relation_name");
    private static final Set<String> COLUMN_KEYS =
            Set.of("name", "description", "meta", "tags", "data_type", "constraints");

    private DbtManifest() {}

    /** Keeps the project's own models, each at the version {@code major} or else its latest, with the tests attached to it. */
    static DocumentNode asModelYaml(DocumentNode manifest, @Nullable String major) {
        String project = requireNonNull(manifest.get("metadata")).text("project_name");
        Map<String, Entry> nodes = new TreeMap<>(DocumentNode.entriesOf(manifest.get("nodes")));
        Map<String, List<DocumentNode>> tests = new HashMap<>();
        for (Entry entry : nodes.values()) {
            DocumentNode metadata = entry.value().get("test_metadata");
            if (metadata != null && metadata.text("name") != null) {
                tests.computeIfAbsent(testedBy(entry.value()), model -> new ArrayList<>())
                        .add(test(entry.value(), metadata));
            }
        }
        Map<String, DocumentNode> models = new TreeMap<>();
        nodes.forEach((id, entry) -> {
            DocumentNode node = entry.value();
            boolean own = project == null || project.equals(requireNonNullElse(node.text("package_name"), project));
            boolean latest = node.text("latest_version") == null
                    || Objects.equals(node.text("version"), node.text("latest_version"));
            boolean asked = major != null && major.equals(node.text("version"));
            String name = String.valueOf(node.text("name"));
            if ("model".equals(node.text("resource_type")) && own && (asked || (latest && !models.containsKey(name)))) {
                models.put(name, model(node, tests.getOrDefault(id, List.of())));
            }
        });
        Map<String, Entry> root = new HashMap<>();
        put(root, "models", new Sequence(manifest.place(), List.copyOf(models.values())));
        put(
                root,
                "groups",
                new Sequence(
                        manifest.place(),
                        DocumentNode.entriesOf(manifest.get("groups")).values().stream()
                                .map(Entry::value)
                                .toList()));
        return new Mapping(manifest.place(), root);
    }

    private static DocumentNode model(DocumentNode node, List<DocumentNode> tests) {
        Map<String, Entry> model = only(node, MODEL_KEYS);
        put(model, "v", node.get("version"));
        put(
                model,
                "config",
                new Mapping(
                        node.place(), only(node.get("config"), Set.of("meta", "materialized", "group", "contract"))));
        put(model, "data_tests", new Sequence(node.place(), tests));
        List<DocumentNode> columns = new ArrayList<>();
        for (Entry column : DocumentNode.entriesOf(node.get("columns")).values()) {
            Map<String, Entry> kept = only(column.value(), COLUMN_KEYS);
            put(kept, "config", new Mapping(column.place(), only(column.value().get("config"), Set.of("meta"))));
            columns.add(new Mapping(column.place(), kept));
        }
        put(model, "columns", new Sequence(node.place(), columns));
        return new Mapping(node.place(), model);
    }

    private static String testedBy(DocumentNode test) {
        String attached = test.text("attached_node");
        DocumentNode dependsOn = test.get("depends_on");
        List<DocumentNode> nodes = DocumentNode.itemsOf(dependsOn == null ? null : dependsOn.get("nodes"));
        if (attached == null && !nodes.isEmpty() && nodes.get(nodes.size() - 1) instanceof DocumentNode.Scalar last) {
            return last.text();
        }
        return String.valueOf(attached);
    }

    private static DocumentNode test(DocumentNode node, DocumentNode metadata) {
        Map<String, Entry> test = new HashMap<>(DocumentNode.entriesOf(metadata.get("kwargs")));
        test.remove("model");
        String namespace = metadata.text("namespace");
        String name = (namespace == null ? "" : namespace + ".") + metadata.text("name");
        put(test, "test_name", new DocumentNode.Scalar(node.place(), name, DocumentNode.Type.TEXT));
        put(test, "config", new Mapping(node.place(), only(node.get("config"), Set.of("severity", "where"))));
        return new Mapping(node.place(), test);
    }

    private static Map<String, Entry> only(@Nullable DocumentNode node, Set<String> keys) {
        Map<String, Entry> entries = new HashMap<>(DocumentNode.entriesOf(node));
        entries.keySet().retainAll(keys);
        return entries;
    }

    private static void put(Map<String, Entry> entries, String key, @Nullable DocumentNode value) {
        if (value != null) {
            entries.put(key, new Entry(value.place(), key, value));
        }
    }
}
