package dev.forewarn.platform.view;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** @param next the cursor of the next page, or null on the last */
public record Page<T>(List<T> items, @Nullable String next) {
    public <R> Page<R> map(Function<T, R> change) {
        return new Page<>(items.stream().map(change).toList(), next);
    }
}
