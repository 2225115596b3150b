package dev.forewarn.engine.export;

import java.util.List;

/**
 * A contract in another format.
 *
 * @param omissions what the format has no words for, and what became of it
 */
public record ExportResult(String text, List<String> omissions) {

    public ExportResult {
        omissions = List.copyOf(omissions);
    }
}
