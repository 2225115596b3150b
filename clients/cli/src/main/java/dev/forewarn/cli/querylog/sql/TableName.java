package dev.forewarn.cli.querylog.sql;

import java.text.Normalizer;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A table's name as far as it is qualified, in lower case and without quotes. */
public record TableName(List<String> parts) {

    /** Snowflake writes {@code db..table} for the schema {@code public}. */
    public static TableName of(String dotted) {
        return new TableName(
                Arrays.asList(plain(dotted).replace("..", ".public.").split("\\.")));
    }

    /** A name as it is compared and reported. Warehouses fold case, each its own way. */
    public static String plain(String name) {
        return Normalizer.normalize(name, Normalizer.Form.NFC)
                .replace("\"", "")
                .replace("`", "")
                .strip()
                .toLowerCase(Locale.ROOT);
    }

    /** Adds what the name lacks from the session's database and schema, either of which may be empty. */
    public TableName within(String database, String schema) {
        TableName inSchema = parts.size() == 1 ? under(schema) : this;
        return inSchema.parts.size() == 2 ? inSchema.under(database) : inSchema;
    }

    private TableName under(String parent) {
        return parent.isEmpty()
                ? this
                : new TableName(
                        Stream.concat(of(parent).parts.stream(), parts.stream()).toList());
    }

    @Override
    public String toString() {
        return String.join(".", parts);
    }
}
