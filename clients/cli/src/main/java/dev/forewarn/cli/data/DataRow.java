package dev.forewarn.cli.data;

import dev.forewarn.engine.quality.Datum;
import java.util.List;
import java.util.function.Supplier;

/**
 * One record of a file.
 *
 * @param line where it starts; in an Avro file, its number
 * @param columns a delimited file's header, and empty for other formats
 * @param delimiter a delimited file's, and a comma for other formats
 * @param cells the record as the file has it: a delimited file's cells, or else one JSON text
 */
record DataRow(long line, Datum datum, List<String> columns, char delimiter, Supplier<List<String>> cells) {

    static DataRow ofJson(long line, Datum datum, Supplier<String> json) {
        return new DataRow(line, datum, List.of(), ',', () -> List.of(json.get()));
    }
}
