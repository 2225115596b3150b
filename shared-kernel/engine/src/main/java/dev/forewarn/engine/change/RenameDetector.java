package dev.forewarn.engine.change;

import static java.util.Objects.requireNonNullElse;

import dev.forewarn.engine.model.Field;
import java.util.List;

/** Tells which of the fields that went are likely to be among those that came. */
public final class RenameDetector {

    /** @param likeness why the two are taken for one */
    public record Rename(String from, String to, String likeness) {}

    private RenameDetector() {}

    public static List<Rename> among(List<Field> gone, List<Field> come) {
        return FieldPairing.ofNamed(gone, come).pairs().stream()
                .map(pair -> new Rename(
                        pair.old().name(),
                        pair.current().name(),
                        requireNonNullElse(pair.likeness(), "the names are the same")))
                .toList();
    }
}
