package dev.forewarn.cli.consumer;

import dev.forewarn.cli.frame.CommandFailure;
import dev.forewarn.cli.frame.ResponsePrinter;
import dev.forewarn.cli.frame.TextFile;
import dev.forewarn.engine.document.DocumentException;
import dev.forewarn.engine.document.DocumentNode;
import dev.forewarn.engine.document.SourcePosition;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The file in which a consumer lists what it uses. Parsing is strict, because the consumer would get no notice about a field that a typo dropped. */
record ConsumerManifest(String file, @Nullable String team, String consumer, List<Entry> subscriptions) {
    private static final int MOST_NESTING = 20;
    private static final int MOST_NODES = 200_000;

    /** @param fields null if the consumer uses all fields */
    record Entry(
            SourcePosition place,
            String contract,
            List<Integer> majors,
            @Nullable Map<String, SourcePosition> fields) {
        @Nullable
        List<String> fieldNames() {
            return fields == null ? null : List.copyOf(fields.keySet());
        }
    }

    static ConsumerManifest read(Path path) {
        String file = path.toString();
        try {
            List<DocumentNode> roots = TextFile.documents(path, TextFile.read(path), MOST_NESTING, MOST_NODES);
            if (roots.size() != 1) {
                throw new DocumentException(
                        SourcePosition.startOf(file),
                        "a manifest is one document, with 'consumer' and 'subscriptions'");
            }
            DocumentNode root = mappingWithKeys(roots.get(0), "team", "consumer", "subscriptions");
            return new ConsumerManifest(
                    file,
                    root.get("team") == null ? null : text(required(root, "team")),
                    text(required(root, "consumer")),
                    subscriptions(root));
        } catch (DocumentException e) {
            throw CommandFailure.wrongInput(ResponsePrinter.oneLine(
                    "%s:%d:%d: %s.".formatted(file, e.place().line(), e.place().column(), e.getMessage())));
        }
    }

    private static List<Entry> subscriptions(DocumentNode root) {
        Map<String, Entry> byContract = new LinkedHashMap<>();
        for (DocumentNode item : DocumentNode.itemsOf(required(root, "subscriptions"))) {
            DocumentNode entry = mappingWithKeys(item, "contract", "majors", "fields");
            String contract = text(required(entry, "contract"));
            List<Integer> majors = nonEmptyItems(entry, "majors").stream()
                    .map(ConsumerManifest::major)
                    .distinct()
                    .toList();
            if (byContract.put(contract, new Entry(entry.place(), contract, majors, fields(entry))) != null) {
                throw new DocumentException(
                        entry.place(), contract + " is listed twice. List it once, with all its majors");
            }
        }
        return List.copyOf(byContract.values());
    }

    private static @Nullable Map<String, SourcePosition> fields(DocumentNode entry) {
        if (!DocumentNode.entriesOf(entry).containsKey("fields")) {
            return null;
        }
        Map<String, SourcePosition> fields = new LinkedHashMap<>();
        nonEmptyItems(entry, "fields").forEach(field -> fields.put(text(field), field.place()));
        return fields;
    }

    private static int major(DocumentNode node) {
        String text = text(node);
        if (!text.matches("[vV]?\\d{1,9}")) {
            throw new DocumentException(
                    node.place(), "'" + text + "' is no major. Write only the first number of the version, such as 2");
        }
        return Integer.parseInt(text.replaceFirst("[vV]", ""));
    }

    private static DocumentNode mappingWithKeys(DocumentNode node, String... keys) {
        String expected = String.join(", ", keys);
        if (!(node instanceof DocumentNode.Mapping mapping)) {
            throw new DocumentException(node.place(), "expected the keys " + expected);
        }
        for (DocumentNode.Entry entry : mapping.entries().values()) {
            if (!List.of(keys).contains(entry.key()) && !entry.key().startsWith("x-")) {
                throw new DocumentException(
                        entry.place(), "unknown key '" + entry.key() + "'. The keys here are " + expected);
            }
        }
        return node;
    }

    private static List<DocumentNode> nonEmptyItems(DocumentNode parent, String key) {
        DocumentNode value = required(parent, key);
        if (DocumentNode.itemsOf(value).isEmpty()) {
            throw new DocumentException(value.place(), "'" + key + "' is empty");
        }
        return DocumentNode.itemsOf(value);
    }

    private static DocumentNode required(DocumentNode parent, String key) {
        DocumentNode value = parent.get(key);
        if (value == null || value.isNull()) {
            throw new DocumentException(parent.place(), "'" + key + "' is missing or empty");
        }
        return value;
    }

    private static String text(DocumentNode node) {
        if (node instanceof DocumentNode.Scalar scalar
                && !scalar.isNull()
                && !scalar.text().isBlank()) {
            return scalar.text().strip();
        }
        throw new DocumentException(node.place(), "expected a name or a number");
    }
}
