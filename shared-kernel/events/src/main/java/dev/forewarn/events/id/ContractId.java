package dev.forewarn.events.id;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.regex.Pattern;

public record ContractId(@JsonValue String value) {
    private static final Pattern SHAPE = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{M}\\p{N}._:-]{0,199}");

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public ContractId {
        Identifiers.require(SHAPE, value, "contract id", "use up to 200 letters, digits, '.', '_', ':' or '-'");
    }

    /** The id for a name as a contract file writes it: "sales/orders" is {@code sales-orders}. */
    public static ContractId named(String name) {
        String slug = Identifiers.slug(name, "[^\\p{L}\\p{M}\\p{N}._:-]");
        return new ContractId(slug.isEmpty() ? name : slug);
    }

    @Override
    public String toString() {
        return value;
    }
}
