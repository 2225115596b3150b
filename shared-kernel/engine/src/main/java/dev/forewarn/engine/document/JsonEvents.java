package dev.forewarn.engine.document;

import dev.forewarn.engine.document.DocumentNode.Scalar;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.TokenStreamFactory;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/** Feeds Jackson's tokens to a {@link TreeBuilder}. Comments are allowed, as they are in Avro schemas. */
final class JsonEvents {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
            .disable(TokenStreamFactory.Feature.CANONICALIZE_PROPERTY_NAMES)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(Integer.MAX_VALUE)
                    .maxNameLength(Integer.MAX_VALUE)
                    .build())
            .build();

    private JsonEvents() {}

    static ParsedDocuments read(String file, String text, TreeBuilder tree) {
        SourcePosition place = SourcePosition.startOf(file);
        try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), text)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                place = place(parser.currentTokenLocation(), place);
                if (token.isStructStart()) {
                    tree.start(place, token == JsonToken.START_OBJECT, null);
                } else if (token.isStructEnd()) {
                    tree.end();
                } else {
                    tree.scalar(new Scalar(place, parser.getString(), typeOf(token)), null);
                }
            }
        } catch (JacksonException e) {
            String cause = e.getOriginalMessage()
                    .replaceAll("(?s) ?\\((start marker|for \\w+ starting) at .*|: enable `.*", "");
            throw new DocumentException(place(e.getLocation(), place), "this is not valid JSON: " + cause);
        }
        return tree.finish(true);
    }

    private static DocumentNode.Type typeOf(JsonToken token) {
        if (token.isNumeric()) {
            return DocumentNode.Type.NUMBER;
        }
        if (token.isBoolean()) {
            return DocumentNode.Type.BOOLEAN;
        }
        return token == JsonToken.VALUE_NULL ? DocumentNode.Type.NULL : DocumentNode.Type.TEXT;
    }

    private static SourcePosition place(@Nullable TokenStreamLocation at, SourcePosition otherwise) {
        return at == null || at.getLineNr() < 1
                ? otherwise
                : new SourcePosition(otherwise.file(), at.getLineNr(), Math.max(1, at.getColumnNr()));
    }
}
