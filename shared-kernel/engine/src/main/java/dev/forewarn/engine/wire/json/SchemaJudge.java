package dev.forewarn.engine.wire.json;

import com.networknt.schema.Schema;
import com.networknt.schema.SchemaException;
import dev.forewarn.engine.wire.json.pattern.TextPattern;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** Judges documents by a JSON Schema as it was written. Safe to share between threads. */
public final class SchemaJudge {
    private static final long STEPS = 5_000_000;

    private final Schema schema;

    public SchemaJudge(SchemaGraph graph) {
        this.schema = ReferenceValidator.schema(
                graph, expression -> TextPattern.of(expression).orElseThrow()::isFoundIn);
    }

    /** Where and why the document is invalid, if it is. One that cannot be judged is not taken for valid. */
    public Optional<String> objection(JsonNode document) {
        try {
            return ReferenceValidator.objection(schema, document, STEPS).map(why -> why.replaceFirst("^:? ", ""));
        } catch (SchemaException | StackOverflowError e) {
            return Optional.of("it could not be judged: " + e.getMessage());
        }
    }

    /** Whether the schema is a mere tree of typed fields: each value has one schema, which may also allow null. */
    public static boolean isPlain(SchemaGraph graph) {
        Set<Node> seen = new HashSet<>(Set.of(graph.root()));
        Deque<Node> pending = new ArrayDeque<>(seen);
        while (!pending.isEmpty()) {
            Node node = pending.remove();
            if (!isPlain(node)) {
                return false;
            }
            for (Rule rule : node.rules()) {
                rule.children().stream()
                        .filter(child ->
                                !(rule instanceof Rule.Members && child.equals(Node.NOTHING)) && seen.add(child))
                        .forEach(pending::add);
            }
        }
        return true;
    }

    private static boolean isPlain(Node node) {
        List<Rule> rules = node.rules();
        if (rules.size() == 1 && rules.get(0) instanceof Rule.AllOf all) {
            return all.children().size() == 1;
        }
        if (rules.size() == 1 && rules.get(0) instanceof Rule.AnyOf any) {
            List<Rule> onlyNull = List.of(new Rule.Types(Set.of(Kind.NULL)));
            return any.children().size() == 2
                    && any.children().stream()
                                    .filter(child -> child.rules().equals(onlyNull))
                                    .count()
                            == 1;
        }
        boolean typed = rules.stream()
                .anyMatch(rule ->
                        rule instanceof Rule.Types types && !types.kinds().isEmpty());
        return rules.stream()
                .allMatch(rule -> rule instanceof Rule.Values listed
                        ? areOfTheType(listed, rules)
                        : typed && isPlain(rule, rules));
    }

    /** A field reads its listed values as its own type, and JSON Schema does not. */
    private static boolean areOfTheType(Rule.Values listed, List<Rule> rules) {
        return rules.stream()
                .allMatch(rule -> !(rule instanceof Rule.Types types)
                        || listed.values().stream()
                                .allMatch(value -> types.kinds().contains(Kind.of(value))));
    }

    private static boolean isPlain(Rule rule, List<Rule> beside) {
        if (rule instanceof Rule.Members members) {
            // A name that is only required becomes a field, and would escape what holds for the undeclared ones.
            return members.patterned().isEmpty()
                    && (members.others().rules().isEmpty()
                            || beside.stream()
                                    .allMatch(other -> !(other instanceof Rule.Required required)
                                            || members.named().keySet().containsAll(required.names())));
        }
        if (rule instanceof Rule.Items items) {
            return items.prefix().isEmpty();
        }
        return rule.children().isEmpty() && !(rule instanceof Rule.Opaque);
    }
}
