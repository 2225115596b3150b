package dev.forewarn.engine.read;

import static java.util.Objects.requireNonNullElse;

import dev.forewarn.engine.document.DocumentNode;
import dev.forewarn.engine.model.DataType;
import dev.forewarn.engine.model.Presence;
import dev.forewarn.engine.model.TypeKind;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Reads back the details that an ODCS export keeps under the custom property {@code forewarn}. */
final class ExportedDetails {

    private ExportedDetails() {}

    static void read(MappingReader section, FieldDraft field) {
        if (section.peek("details") == null) {
            return;
        }
        MappingReader details = section.section("details");
        TypeKind kind = constant(details, "kind", TypeKind.values());
        if (kind != null) {
            field.type = new DataType(
                    kind,
                    details.text("physical"),
                    whole(details, "size"),
                    whole(details, "scale"),
                    details.flag("unsigned"),
                    details.optionalFlag("zoned"),
                    details.text("encoding"));
        }
        field.presence = requireNonNullElse(constant(details, "presence", Presence.values()), field.presence);
        field.typeName = details.text("typeName");
        field.recursive = details.flag("recursive");
        field.closed = details.flag("closed");
        DocumentNode.entriesOf(details.node("constraints"))
                .forEach((keyword, entry) ->
                        field.constrain(keyword, section.context().json(entry.value())));
        field.notes.putAll(details.rest(""));
    }

    private static int whole(MappingReader details, String key) {
        BigDecimal number = details.number(key);
        return number == null || number.scale() != 0 ? 0 : number.intValue();
    }

    private static <E extends Enum<E>> @Nullable E constant(MappingReader details, String key, E[] constants) {
        String text = details.text(key);
        for (E constant : constants) {
            if (constant.name().equalsIgnoreCase(text)) {
                return constant;
            }
        }
        if (text != null) {
            details.context().error(details.placeOf(key), "'" + text + "' is not a known " + key);
        }
        return null;
    }
}
