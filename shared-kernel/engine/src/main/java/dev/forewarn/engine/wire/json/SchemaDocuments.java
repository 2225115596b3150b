package dev.forewarn.engine.wire.json;

import static java.util.Objects.requireNonNull;

import dev.forewarn.engine.wire.InvalidSchemaException;
import dev.forewarn.engine.wire.SchemaText;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Finds what a {@code $ref} names, among the files that were supplied and nowhere else. */
final class SchemaDocuments {
    /** The main file's made-up URI. Its path is deep, so that references with {@code ../} do not climb above the root. */
    static final URI MAIN = URI.create("https://schemas.invalid/_/_/_/_/_/_/_/_/main");

    private static final Set<String> DATA = Set.of("enum", "const", "default", "examples");
    private static final Set<String> BY_NAME =
            Set.of("properties", "patternProperties", "definitions", "$defs", "dependencies", "dependentSchemas");

    private final Map<String, String> references;
    private final SchemaPosition main;
    private final Map<String, SchemaPosition> named = new HashMap<>();
    private final Map<String, SchemaPosition> loaded = new HashMap<>();
    private final Map<String, JsonNode> used = new HashMap<>();
    private final Map<String, Integer> dynamicAnchors = new HashMap<>();

    SchemaDocuments(String text, Map<String, String> references) {
        this.references = new TreeMap<>();
        references.forEach((name, content) -> this.references.put(name.replaceFirst("^\\./|#$", ""), content));
        this.main =
                SchemaPosition.root(new SchemaPosition.Source("", SchemaText.screened(text)), MAIN, JsonSchemaDraft.V7);
        named.put(MAIN.toString(), main);
        index(main);
    }

    SchemaPosition main() {
        return main;
    }

    /** The files that references led to, by the URIs that they were asked for under. */
    Map<String, JsonNode> used() {
        return Map.copyOf(used);
    }

    /** Returns true if several schemas declare this dynamic anchor, so that its target depends on the evaluation path. */
    boolean isAmbiguous(String anchor) {
        return dynamicAnchors.getOrDefault(anchor, 0) > 1;
    }

    static boolean isMetaSchema(String uri) {
        return uri.matches(
                "https?://json-schema\\.org/(draft-0[467]|draft/20(19-09|20-12))/(schema|meta/[a-z-]+)(#.*)?");
    }

    SchemaPosition target(SchemaPosition from, String keyword) {
        String reference = from.json().path(keyword).stringValue();
        String uri = from.resolve(reference).toString();
        SchemaPosition resource = Optional.ofNullable(named.get(uri))
                .or(() -> load(from, reference.replaceFirst("(?s)#.*", ""), uri))
                .orElseThrow(() -> from.at(keyword)
                        .fault("%s names %s, which was not supplied. Nothing is fetched: send that file along."
                                .formatted(keyword, reference)));
        String fragment = fragment(reference);
        SchemaPosition target = fragment.isEmpty() || fragment.startsWith("/")
                ? follow(resource, fragment)
                : named.get(resource.base() + "#" + fragment);
        if (target == null || target.json().isMissingNode()) {
            throw from.at(keyword).fault("%s names %s, which does not exist.".formatted(keyword, reference));
        }
        return target;
    }

    static String fragment(String reference) {
        String fragment = reference.contains("#") ? reference.substring(reference.indexOf('#') + 1) : "";
        try {
            return URLDecoder.decode(fragment.replace("+", "%2B"), StandardCharsets.UTF_8);
        } catch (IllegalArgumentException e) {
            return fragment;
        }
    }

    private static SchemaPosition follow(SchemaPosition start, String pointer) {
        SchemaPosition place = start;
        for (String step : Arrays.stream(pointer.split("/", -1)).skip(1).toList()) {
            place = place.json().isArray() && step.matches("\\d{1,9}")
                    ? place.at(Integer.parseInt(step))
                    : place.at(step.replace("~1", "/").replace("~0", "~"));
        }
        return place;
    }

    /** Tries the full URI, the path beside the referring file, the text of the reference, and then each file's own id. */
    private Optional<SchemaPosition> load(SchemaPosition from, String address, String uri) {
        Optional<SchemaPosition> found = Stream.of(uri, beside(from.source().name(), address), address)
                .filter(references::containsKey)
                .findFirst()
                .or(() -> references.keySet().stream()
                        .filter(name -> declares(name, uri))
                        .findFirst())
                .map(name -> open(name, uri, from.draft()));
        found.ifPresent(root -> {
            named.put(uri, root);
            used.put(uri, root.json());
        });
        return found;
    }

    private static String beside(String file, String address) {
        Deque<String> steps = new ArrayDeque<>();
        for (String step : (file.substring(0, file.lastIndexOf('/') + 1) + address).split("/")) {
            if (step.equals("..") && !steps.isEmpty() && !steps.getLast().equals("..")) {
                steps.removeLast();
            } else if (!step.equals(".")) {
                steps.add(step);
            }
        }
        return String.join("/", steps).replace("%20", " ");
    }

    private boolean declares(String name, String uri) {
        try {
            JsonNode root = JsonText.read(SchemaText.screened(requireNonNull(references.get(name))));
            return Stream.of("$id", "id")
                    .anyMatch(key ->
                            root.path(key).asString("").replaceFirst("#$", "").equals(uri));
        } catch (InvalidSchemaException e) {
            return false;
        }
    }

    private SchemaPosition open(String name, String uri, JsonSchemaDraft assumed) {
        SchemaPosition root = loaded.get(name);
        if (root == null) {
            try {
                String text = SchemaText.screened(requireNonNull(references.get(name)));
                root = SchemaPosition.root(new SchemaPosition.Source(name, text), URI.create(uri), assumed);
            } catch (InvalidSchemaException e) {
                throw e.inReference(name);
            }
            loaded.put(name, root);
            index(root);
        }
        return root;
    }

    private void index(SchemaPosition place) {
        JsonNode json = place.json();
        if (json.isArray()) {
            IntStream.range(0, json.size())
                    .filter(i -> json.get(i).isContainer())
                    .forEach(i -> index(place.at(i)));
            return;
        }
        named.putIfAbsent(place.base().toString(), place);
        place.id().map(SchemaDocuments::fragment).ifPresent(anchor -> anchor(place, anchor));
        anchor(place, json.path("$anchor").asString(""));
        if (json.path("$dynamicAnchor").isString()
                || json.path("$recursiveAnchor").asBoolean(false)) {
            anchor(place, json.path("$dynamicAnchor").asString(""));
            dynamicAnchors.merge(json.path("$dynamicAnchor").asString(""), 1, Integer::sum);
        }
        for (Map.Entry<String, JsonNode> member : json.properties()) {
            if (BY_NAME.contains(member.getKey())) {
                SchemaPosition holder = place.at(member.getKey());
                member.getValue().propertyNames().forEach(name -> index(holder.at(name)));
            } else if (member.getValue().isContainer() && !DATA.contains(member.getKey())) {
                index(place.at(member.getKey()));
            }
        }
    }

    private void anchor(SchemaPosition place, String name) {
        if (!name.isEmpty()) {
            named.putIfAbsent(place.base() + "#" + name, place);
        }
    }
}
