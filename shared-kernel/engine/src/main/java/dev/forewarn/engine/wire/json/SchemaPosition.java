package dev.forewarn.engine.wire.json;

import dev.forewarn.engine.wire.InvalidSchemaException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/**
 * A value within a schema file, with what it inherits from those around it.
 *
 * @param base the URI against which a {@code $ref} here is resolved
 */
record SchemaPosition(Source source, String pointer, JsonNode json, URI base, JsonSchemaDraft draft) {

    /** A schema file. The main file's name is empty. */
    record Source(String name, String text) {}

    static SchemaPosition root(Source source, URI uri, JsonSchemaDraft assumed) {
        JsonNode json = JsonText.read(source.text());
        return new SchemaPosition(
                        source,
                        "",
                        json,
                        uri,
                        JsonSchemaDraft.named(json.path("$schema").asString(""), assumed))
                .identified();
    }

    SchemaPosition at(String key) {
        String step = key.replace("~", "~0").replace("/", "~1");
        return new SchemaPosition(source, pointer + "/" + step, json.path(key), base, draft).identified();
    }

    SchemaPosition at(int index) {
        return new SchemaPosition(source, pointer + "/" + index, json.path(index), base, draft).identified();
    }

    boolean has(String keyword) {
        return json.has(keyword);
    }

    /** Up to draft 7, a {@code $ref} hides the keywords beside it. */
    boolean isBareReference() {
        return !draft.since(JsonSchemaDraft.V2019) && json.path("$ref").isString();
    }

    Optional<String> id() {
        JsonNode id = json.path(draft.idKeyword());
        return id.isString() && (pointer.isEmpty() || !isBareReference())
                ? Optional.of(id.stringValue())
                : Optional.empty();
    }

    /** The URI of the file or resource that a reference names, without its fragment. */
    URI resolve(String reference) {
        String address = reference.replaceFirst("(?s)#.*", "").replace(" ", "%20");
        try {
            return address.isEmpty() ? base : base.resolve(new URI(address)).normalize();
        } catch (URISyntaxException e) {
            throw fault(reference + " is not a URI.");
        }
    }

    InvalidSchemaException fault(String message) {
        InvalidSchemaException fault = JsonText.faultAt(source.text(), pointer, message);
        return source.name().isEmpty() ? fault : fault.inReference(source.name());
    }

    private SchemaPosition identified() {
        return id().map(id -> new SchemaPosition(
                        source,
                        pointer,
                        json,
                        resolve(id),
                        JsonSchemaDraft.named(json.path("$schema").asString(""), draft)))
                .orElse(this);
    }
}
