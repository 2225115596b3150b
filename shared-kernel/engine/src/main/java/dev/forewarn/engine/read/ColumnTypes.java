package dev.forewarn.engine.read;

import dev.forewarn.engine.document.DocumentException;
import dev.forewarn.engine.document.SourcePosition;
import dev.forewarn.engine.model.DataType;
import dev.forewarn.engine.model.Field;
import dev.forewarn.engine.model.Presence;
import dev.forewarn.engine.model.TypeKind;
import java.util.Map;

/** Parses a database column's type by the same rules as a physical type in a contract. */
public final class ColumnTypes {

    private ColumnTypes() {}

    /** @param type such as {@code numeric(8,3)}; one that is empty or too deep to read is unknown */
    public static Field field(String name, String type) {
        try {
            FieldDraft field =
                    FieldDraft.field(new ReadingContext(Limits.DEFAULTS, Map.of()), SourcePosition.startOf(""), name);
            PhysicalType.read(type, field);
            return field.build();
        } catch (DocumentException tooDeep) {
            return Field.of(name, DataType.of(TypeKind.UNKNOWN), Presence.OPTIONAL);
        }
    }
}
