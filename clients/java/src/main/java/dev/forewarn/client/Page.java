package dev.forewarn.client;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** @param next the cursor of the next page; none on the last */
public record Page<T>(List<T> items, @Nullable String next) {}
