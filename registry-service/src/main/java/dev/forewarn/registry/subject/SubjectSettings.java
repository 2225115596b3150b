package dev.forewarn.registry.subject;

import dev.forewarn.engine.wire.CompatibilityLevel;
import dev.forewarn.engine.wire.JsonWriterPolicy;
import org.jspecify.annotations.Nullable;

/**
 * The settings of one subject, or the global ones. A null component is not set.
 *
 * @param group a metadata property: only versions that share its value are compared
 */
public record SubjectSettings(
        @Nullable CompatibilityLevel level,
        @Nullable Boolean normalize,
        @Nullable JsonWriterPolicy policy,
        @Nullable String group,
        @Nullable Mode mode) {
    public static final SubjectSettings NONE = new SubjectSettings(null, null, null, null, null);

    /** Whether a subject takes writes. Only {@code IMPORT} lets a caller choose id and version. */
    public enum Mode {
        READWRITE,
        READONLY,
        IMPORT
    }

    /** Returns these settings, with those that are not set taken from {@code others}. */
    public SubjectSettings over(SubjectSettings others) {
        return new SubjectSettings(
                level == null ? others.level : level,
                normalize == null ? others.normalize : normalize,
                policy == null ? others.policy : policy,
                group == null ? others.group : group,
                mode == null ? others.mode : mode);
    }

    public SubjectSettings withMode(@Nullable Mode other) {
        return new SubjectSettings(level, normalize, policy, group, other);
    }

    boolean normalizes() {
        return Boolean.TRUE.equals(normalize);
    }

    /** Whether anything but a mode is set. */
    public boolean configured() {
        return !withMode(null).equals(NONE);
    }
}
