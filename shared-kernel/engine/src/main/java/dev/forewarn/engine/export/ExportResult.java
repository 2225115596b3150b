package dev.forewarn.engine.export;

import java.util.List;

/**
 * An exported contract.
 *
 * @param omissions what the format cannot express, and what was done about it
 */
public record ExportResult(String text, List<String> omissions) {

    public ExportResult {
        omissions = List.copyOf(omissions);
    }
}
