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
record Place(Source source, String pointer, JsonNode json, URI base, Draft draft) {

    /** A file: the main one has no name. */
    record Source(String name, String text) {}

    static Place root(Source source, URI uri, Draft assumed) {
        JsonNode json = JsonText.read(source.text());
        return new Place(source, "", json, uri, Draft.named(json.path("$schema").asString(""), assumed)).identified();
    }

    Place at(String key) {
        String step = key.replace("~", "~0").replace("/", "~1");
        return new Place(source, pointer + "/" + step, json.path(key), base, draft).identified();
    }

    Place at(int index) {
        return new Place(source, pointer + "/" + index, json.path(index), base, draft).identified();
    }

    boolean has(String keyword) {
        return json.has(keyword);
    }

    /** Up to draft 7, a {@code $ref} hides the keywords beside it. */
    boolean isBareReference() {
        return !draft.since(Draft.V2019) && json.path("$ref").isString();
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

    private Place identified() {
        return id().map(id -> new Place(
                        source,
                        pointer,
                        json,
                        resolve(id),
                        Draft.named(json.path("$schema").asString(""), draft)))
                .orElse(this);
    }
}
