package dev.forewarn.engine.wire.json;

import static java.util.Objects.requireNonNull;

import dev.forewarn.engine.wire.json.pattern.Patterns;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** Turns the schemas that the main one reaches into nodes. It works from a queue, so references may run any length. */
final class GraphBuilder {
    private final Documents documents;
    private final IdentityHashMap<JsonNode, Node> nodes = new IdentityHashMap<>();
    private final Map<Node, Place> places = new LinkedHashMap<>();
    private final Deque<Node> queue = new ArrayDeque<>();
    private final Unevaluated unevaluated = new Unevaluated();
    private final List<Runnable> dynamicReferences = new ArrayList<>();

    GraphBuilder(Documents documents) {
        this.documents = documents;
    }

    Node build() {
        Node root = node(documents.main());
        while (!queue.isEmpty()) {
            Node next = queue.remove();
            next.define(rules(next, requireNonNull(places.get(next))));
        }
        dynamicReferences.forEach(Runnable::run);
        Loops.find(places.keySet()).ifPresent(node -> {
            throw requireNonNull(places.get(node))
                    .fault(
                            "This schema refers to itself through $ref without going into a property or item, so no document could ever be checked against it.");
        });
        unevaluated.resolve();
        return root;
    }

    private Node node(Place place) {
        if (place.json().isBoolean()) {
            return place.json().booleanValue() ? Node.ANYTHING : Node.NOTHING;
        }
        if (!place.json().isObject()) {
            throw place.fault("A schema must be an object, true or false.");
        }
        return nodes.computeIfAbsent(place.json(), json -> {
            Node node = new Node();
            places.put(node, place);
            queue.add(node);
            return node;
        });
    }

    private List<Rule> rules(Node node, Place place) {
        List<Rule> rules = new ArrayList<>();
        reference(place, "$ref").ifPresent(rules::add);
        if (place.isBareReference()) {
            return rules;
        }
        rules.addAll(ValueKeywords.read(place));
        objects(node, place, rules);
        dependencies(place, rules);
        arrays(node, place, rules);
        logic(place, rules);
        if (place.draft().since(Draft.V2019)) {
            dynamicReference(place, place.draft() == Draft.V2019 ? "$recursiveRef" : "$dynamicRef")
                    .ifPresent(rules::add);
            optional(place, "unevaluatedProperties").ifPresent(schema -> unevaluated.properties(node, schema));
            optional(place, "unevaluatedItems").ifPresent(schema -> unevaluated.items(node, schema));
        }
        return rules;
    }

    private Optional<Rule> reference(Place place, String keyword) {
        if (!place.has(keyword)) {
            return Optional.empty();
        }
        if (!place.json().get(keyword).isString()) {
            throw place.at(keyword).fault(keyword + " must be a string.");
        }
        String reference = place.json().get(keyword).stringValue();
        Node target =
                Documents.isMetaSchema(reference) ? metaSchema(reference) : node(documents.target(place, keyword));
        return Optional.of(new Rule.AllOf(List.of(target)));
    }

    /** The validator has the standard's own schemas. The search needs to know only what sort of value a schema is. */
    private static Node metaSchema(String reference) {
        Set<Kind> kinds = reference.contains("draft-04") ? Set.of(Kind.OBJECT) : Set.of(Kind.OBJECT, Kind.BOOLEAN);
        return Node.of(
                new Rule.Types(Documents.fragment(reference).isEmpty() ? kinds : Set.of(Kind.values())),
                new Rule.Opaque("$ref to " + reference, reference));
    }

    /** Whether it is really dynamic is known only once every file has been opened. */
    private Optional<Rule> dynamicReference(Place place, String keyword) {
        return reference(place, keyword).map(plain -> {
            Node holder = Node.of(plain);
            String anchor = Documents.fragment(place.json().get(keyword).stringValue());
            dynamicReferences.add(() -> {
                if (documents.isContested(anchor)) {
                    holder.define(List.of(new Rule.Opaque(keyword, holder)));
                }
            });
            places.put(holder, place);
            return new Rule.AllOf(List.of(holder));
        });
    }

    private void objects(Node node, Place place, List<Rule> rules) {
        if (place.has("properties") || place.has("patternProperties") || place.has("additionalProperties")) {
            Map<String, Node> patterned = byName(place, "patternProperties");
            patterned.keySet().stream()
                    .filter(pattern -> !Patterns.isValid(pattern))
                    .findFirst()
                    .ifPresent(pattern -> {
                        throw place.at("patternProperties")
                                .at(pattern)
                                .fault(pattern + " is not a regular expression.");
                    });
            Optional<Node> others = optional(place, "additionalProperties");
            others.ifPresent(schema -> unevaluated.coversAllProperties(node));
            rules.add(new Rule.Members(byName(place, "properties"), patterned, others.orElse(Node.ANYTHING)));
        }
        if (place.draft().since(Draft.V6)) {
            optional(place, "propertyNames").map(Rule.Names::new).ifPresent(rules::add);
        }
    }

    private void dependencies(Place place, List<Rule> rules) {
        for (String keyword : place.draft().since(Draft.V2019)
                ? List.of("dependentRequired", "dependentSchemas", "dependencies")
                : List.of("dependencies")) {
            for (String name : names(place, keyword)) {
                Place dependent = place.at(keyword).at(name);
                boolean listed = keyword.equals("dependentRequired")
                        || (keyword.equals("dependencies") && dependent.json().isArray());
                Node then = listed ? Node.of(ValueKeywords.required(dependent, keyword)) : node(dependent);
                rules.add(new Rule.Conditional(
                        Node.ofKind(Kind.OBJECT, new Rule.Required(Set.of(name))), then, Node.ANYTHING));
            }
        }
    }

    private void arrays(Node node, Place place, List<Rule> rules) {
        boolean modern = place.draft() == Draft.V2020;
        boolean tuple = !modern && place.json().path("items").isArray();
        List<Node> prefix = modern || tuple ? list(place, modern ? "prefixItems" : "items") : List.of();
        Optional<Node> rest = optional(place, tuple ? "additionalItems" : "items");
        rest.ifPresent(schema -> unevaluated.coversAllItems(node));
        if (rest.isPresent() || !prefix.isEmpty()) {
            rules.add(new Rule.Items(prefix, rest.orElse(Node.ANYTHING)));
        }
        if (place.has("contains") && place.draft().since(Draft.V6)) {
            if (modern) {
                unevaluated.coversContainedItems(node);
            }
            boolean counted = place.draft().since(Draft.V2019);
            rules.add(new Rule.Contains(
                    node(place.at("contains")),
                    counted ? ValueKeywords.count(place, "minContains", 1) : 1,
                    counted ? ValueKeywords.count(place, "maxContains", Rule.UNLIMITED) : Rule.UNLIMITED));
        }
    }

    private void logic(Place place, List<Rule> rules) {
        if (place.has("allOf")) {
            rules.add(new Rule.AllOf(list(place, "allOf")));
        }
        if (place.has("anyOf")) {
            rules.add(new Rule.AnyOf(list(place, "anyOf")));
        }
        if (place.has("oneOf")) {
            rules.add(new Rule.OneOf(list(place, "oneOf")));
        }
        optional(place, "not").map(Rule.Not::new).ifPresent(rules::add);
        if (place.has("if") && place.draft().since(Draft.V7)) {
            rules.add(new Rule.Conditional(
                    node(place.at("if")),
                    optional(place, "then").orElse(Node.ANYTHING),
                    optional(place, "else").orElse(Node.ANYTHING)));
        }
    }

    private Optional<Node> optional(Place place, String keyword) {
        return place.has(keyword) ? Optional.of(node(place.at(keyword))) : Optional.empty();
    }

    private List<Node> list(Place place, String keyword) {
        Place list = place.at(keyword);
        if (place.has(keyword) && !list.json().isArray()) {
            throw list.fault(keyword + " must be an array of schemas.");
        }
        return IntStream.range(0, list.json().size())
                .mapToObj(i -> node(list.at(i)))
                .toList();
    }

    private Map<String, Node> byName(Place place, String keyword) {
        Place holder = place.at(keyword);
        Map<String, Node> schemas = new LinkedHashMap<>();
        names(place, keyword).forEach(name -> schemas.put(name, node(holder.at(name))));
        return schemas;
    }

    private static Collection<String> names(Place place, String keyword) {
        if (place.has(keyword) && !place.json().get(keyword).isObject()) {
            throw place.at(keyword).fault(keyword + " must be an object.");
        }
        return place.json().path(keyword).propertyNames();
    }
}
