package dev.forewarn.events.id;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;

public record TeamId(@JsonValue String value) {
    private static final Pattern SHAPE = Pattern.compile("[a-z0-9][a-z0-9._-]{0,63}");

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public TeamId {
        Identifiers.require(SHAPE, value, "team id", "use up to 64 lower-case letters, digits, '.', '_' or '-'");
    }

    /** The id for a name as a contract file writes it: "Checkout Team" is {@code checkout-team}, and so is Backstage's {@code group:default/checkout-team}. */
    public static TeamId named(String name) {
        String plain = Normalizer.normalize(name.replaceFirst("(?i)^(group:)?(default/)?", ""), Normalizer.Form.NFD)
                .replaceAll("\\p{M}", "");
        String slug = Identifiers.slug(plain.toLowerCase(Locale.ROOT), "[^a-z0-9._-]");
        return new TeamId(slug.isEmpty() ? name : slug);
    }

    @Override
    public String toString() {
        return value;
    }
}
