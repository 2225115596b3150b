package dev.forewarn.simulation.oracle;

import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A major as the registry has it. */
public final class Major {
    final Shape first;
    final Set<String> retiredFields = new HashSet<>();

    Shape latest;
    boolean live = true;

    @Nullable
    Major replacedBy;

    Major(Shape first) {
        this.first = first;
        this.latest = first;
    }

    public int number() {
        return first.major();
    }

    /** Every later version has its fields. */
    public Shape first() {
        return first;
    }

    public Shape latest() {
        return latest;
    }

    public boolean live() {
        return live;
    }
}
