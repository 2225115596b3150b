package dev.forewarn.simulation.oracle;

import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The oracle's model of a major, as the registry has it. */
public final class OracleMajor {
    final VersionShape first;
    final Set<String> retiredFields = new HashSet<>();

    VersionShape latest;
    boolean live = true;

    @Nullable
    OracleMajor replacedBy;

    OracleMajor(VersionShape first) {
        this.first = first;
        this.latest = first;
    }

    public int number() {
        return first.major();
    }

    /** Returns the major's first version, whose fields every later version has too. */
    public VersionShape first() {
        return first;
    }

    public VersionShape latest() {
        return latest;
    }

    public boolean live() {
        return live;
    }
}
