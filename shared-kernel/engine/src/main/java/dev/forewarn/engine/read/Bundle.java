package dev.forewarn.engine.read;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * A contract file with the files that it names.
 *
 * @param main the contract's key in {@code files}
 * @param files texts by their paths from the bundle's root, or by the URL that names them
 */
public record Bundle(String main, Map<String, String> files) {

    public Bundle {
        files = Collections.unmodifiableMap(new TreeMap<>(files));
    }

    public static Bundle of(String fileName, String text) {
        return new Bundle(fileName, Map.of(fileName, text));
    }
}
