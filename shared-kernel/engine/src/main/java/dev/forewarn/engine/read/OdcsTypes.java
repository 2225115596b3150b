package dev.forewarn.engine.read;

import dev.forewarn.engine.document.Place;
import dev.forewarn.engine.model.DataType;
import dev.forewarn.engine.model.Kind;
import dev.forewarn.engine.model.Version;
import dev.forewarn.engine.wording.Spelling;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Makes one type of an ODCS property's logical and physical ones. */
final class OdcsTypes {
    private static final List<String> LOGICAL_TYPES =
            List.of("string", "date", "timestamp", "time", "number", "integer", "object", "array", "boolean", "map");

    private OdcsTypes() {}

    static void read(FieldDraft field, Section section, @Nullable String physicalType, Version standard) {
        Kind logical = logicalKind(section, standard);
        boolean onlyName = logical == Kind.OTHER && physicalType == null;
        refine(field, logical, onlyName ? section.text("logicalType") : physicalType);
    }

    private static Kind logicalKind(Section section, Version standard) {
        String written = section.text("logicalType");
        if (written == null) {
            return Kind.UNKNOWN;
        }
        String name = written.toLowerCase(Locale.ROOT);
        Place place = section.placeOf("logicalType");
        if (!LOGICAL_TYPES.contains(name)) {

            section.intake()
                    .warn(
                            place,
                            "'" + written + "' is not a logical type of ODCS" + Spelling.suggest(name, LOGICAL_TYPES));

            return Kind.OTHER;
        }
        if (name.startsWith("time") && standard.equals(new Version(3, 0, standard.patch()))) {
            section.intake()
                    .warn(place, "the logical type '" + name + "' came with ODCS 3.1, and this file says v" + standard);
        }
        return Kind.valueOf(name.toUpperCase(Locale.ROOT));
    }

    /** The physical type refines the logical one. Where they disagree, it says how the values are stored. */
    private static void refine(FieldDraft field, Kind logical, @Nullable String physical) {
        if (physical == null) {
            field.type = DataType.of(logical);
            return;
        }
        int declared = field.children.size();
        PhysicalType.read(physical, field);
        Kind stored = field.type.kind();
        boolean refines = logical == stored
                || logical == Kind.UNKNOWN
                || logical == Kind.OTHER
                || (logical.isNumeric() && stored.isNumeric() && (logical == Kind.NUMBER || field.type.size() > 0))
                || (logical == Kind.DATE && stored.isTemporal())
                || (logical == Kind.STRING && stored == Kind.BYTES)
                || (logical == Kind.OBJECT && stored == Kind.MAP);
        if (!refines) {
            field.children.subList(declared, field.children.size()).clear();
            String name = field.type.physical();
            field.type = DataType.of(logical).named(name).encodedAs(stored == Kind.STRING ? stored.label() : name);
        }
    }
}
