package dev.forewarn.engine.read;

import dev.forewarn.engine.document.DocumentException;
import dev.forewarn.engine.document.Place;
import dev.forewarn.engine.model.DataType;
import dev.forewarn.engine.model.Field;
import dev.forewarn.engine.model.Kind;
import dev.forewarn.engine.model.Presence;
import java.util.Map;

/** Reads the type of a database's column as it reads one in a contract. */
public final class ColumnTypes {

    private ColumnTypes() {}

    /** @param type such as {@code numeric(8,3)}; one that is empty or too deep to read is unknown */
    public static Field field(String name, String type) {
        try {
            FieldDraft field = FieldDraft.field(new Intake(Limits.DEFAULTS, Map.of()), Place.startOf(""), name);
            PhysicalType.read(type, field);
            return field.build();
        } catch (DocumentException tooDeep) {
            return Field.of(name, DataType.of(Kind.UNKNOWN), Presence.OPTIONAL);
        }
    }
}
