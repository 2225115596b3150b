package dev.forewarn.engine.export;

import dev.forewarn.engine.document.DocumentNode;
import dev.forewarn.engine.document.JsonWriter;
import java.util.List;
import java.util.function.Predicate;

/** The shapes that the official ODCS schema asks of the values that Forewarn keeps as notes. */
final class OdcsNoteShapes {
    static final Predicate<DocumentNode> TEXT = ofType(DocumentNode.Type.TEXT);
    static final Predicate<DocumentNode> FLAG = ofType(DocumentNode.Type.BOOLEAN);
    static final Predicate<DocumentNode> WHOLE = ofType(DocumentNode.Type.NUMBER)
            .and(node -> JsonWriter.canonical(node).matches("-?\\d+"));
    static final Predicate<DocumentNode> ID = TEXT.and(node -> isId(((DocumentNode.Scalar) node).text()));
    static final Predicate<DocumentNode> TEXTS = listOf(TEXT);
    static final Predicate<DocumentNode> LINKS = listOf(texts("url type", "description"));
    static final Predicate<DocumentNode> MEMBERS =
            listOf(texts("username", "name description role dateIn dateOut replacedByUsername"));

    private OdcsNoteShapes() {}

    static boolean isId(String text) {
        return text.matches("[A-Za-z0-9_-]+");
    }

    static Predicate<DocumentNode> listOf(Predicate<DocumentNode> item) {
        return node -> node instanceof DocumentNode.Sequence list
                && list.items().stream().allMatch(item);
    }

    /** Accepts a mapping of strings that has every required key, and otherwise only optional ones. */
    static Predicate<DocumentNode> texts(String required, String optional) {
        List<String> allowed = List.of((required + " " + optional).split(" "));
        return node -> node instanceof DocumentNode.Mapping mapping
                && mapping.entries().keySet().containsAll(List.of(required.split(" ")))
                && mapping.entries().values().stream()
                        .allMatch(entry -> allowed.contains(entry.key()) && TEXT.test(entry.value()));
    }

    private static Predicate<DocumentNode> ofType(DocumentNode.Type type) {
        return node -> node instanceof DocumentNode.Scalar scalar && scalar.type() == type;
    }
}
