package dev.forewarn.engine.export;

import dev.forewarn.engine.document.Json;
import dev.forewarn.engine.document.Node;
import java.util.List;
import java.util.function.Predicate;

/** The shapes that the official ODCS schema asks of the values that Forewarn keeps as notes. */
final class Shapes {
    static final Predicate<Node> TEXT = ofType(Node.Type.TEXT);
    static final Predicate<Node> FLAG = ofType(Node.Type.BOOLEAN);
    static final Predicate<Node> WHOLE =
            ofType(Node.Type.NUMBER).and(node -> Json.canonical(node).matches("-?\\d+"));
    static final Predicate<Node> ID = TEXT.and(node -> isId(((Node.Scalar) node).text()));
    static final Predicate<Node> TEXTS = listOf(TEXT);
    static final Predicate<Node> LINKS = listOf(texts("url type", "description"));
    static final Predicate<Node> MEMBERS =
            listOf(texts("username", "name description role dateIn dateOut replacedByUsername"));

    private Shapes() {}

    static boolean isId(String text) {
        return text.matches("[A-Za-z0-9_-]+");
    }

    static Predicate<Node> listOf(Predicate<Node> item) {
        return node ->
                node instanceof Node.Sequence list && list.items().stream().allMatch(item);
    }

    /** A mapping of texts, with all the required keys and no others but the optional ones. */
    static Predicate<Node> texts(String required, String optional) {
        List<String> allowed = List.of((required + " " + optional).split(" "));
        return node -> node instanceof Node.Mapping mapping
                && mapping.entries().keySet().containsAll(List.of(required.split(" ")))
                && mapping.entries().values().stream()
                        .allMatch(entry -> allowed.contains(entry.key()) && TEXT.test(entry.value()));
    }

    private static Predicate<Node> ofType(Node.Type type) {
        return node -> node instanceof Node.Scalar scalar && scalar.type() == type;
    }
}
