package dev.forewarn.client;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/**
 * A contract file with the files that it names.
 *
 * @param main the contract's key in {@code files}
 * @param files texts by their relative paths
 */
public record ContractFiles(String main, Map<String, String> files) {

    public static ContractFiles of(String name, String text) {
        return new ContractFiles(name, Map.of(name, text));
    }

    /** One file, in UTF-8, that names no other. */
    public static ContractFiles of(Path file) throws IOException {
        return of(String.valueOf(file.getFileName()), Files.readString(file));
    }
}
