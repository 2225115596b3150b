package dev.forewarn.engine.drift;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table or a view, as a database's catalog lists it.
 *
 * @param database empty where the catalog does not say; likewise the schema
 * @param models the names that dbt knows it by
 * @param columns in the table's own order
 */
public record DatabaseTable(String database, String schema, String name, Set<String> models, List<Column> columns) {

    /**
     * @param type as the database writes it
     * @param nullable null where the catalog cannot tell, as for a view
     */
    public record Column(String name, String type, @Nullable Boolean nullable) {}

    public DatabaseTable {
        models = Set.copyOf(models);
        columns = List.copyOf(columns);
    }

    public String fullName() {
        return Stream.of(database, schema, name).filter(part -> !part.isEmpty()).collect(Collectors.joining("."));
    }
}
