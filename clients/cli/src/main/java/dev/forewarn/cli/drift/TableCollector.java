package dev.forewarn.cli.drift;

import dev.forewarn.engine.drift.DatabaseTable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gathers columns, in any order, into their tables. */
final class TableCollector {
    private record Name(String database, String schema, String table) {}

    private record Placed(long position, DatabaseTable.Column column) {}

    private final Map<Name, List<Placed>> columns = new LinkedHashMap<>();

    void add(String database, String schema, String table, long position, DatabaseTable.Column column) {
        columns.computeIfAbsent(new Name(database, schema, table), same -> new ArrayList<>())
                .add(new Placed(position, column));
    }

    List<DatabaseTable> all() {
        List<DatabaseTable> tables = new ArrayList<>();
        columns.forEach((name, placed) -> tables.add(new DatabaseTable(
                name.database(),
                name.schema(),
                name.table(),
                Set.of(),
                placed.stream()
                        .sorted(Comparator.comparingLong(Placed::position))
                        .map(Placed::column)
                        .toList())));
        return tables;
    }
}
