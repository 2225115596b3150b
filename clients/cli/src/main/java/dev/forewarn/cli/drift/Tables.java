package dev.forewarn.cli.drift;

import dev.forewarn.engine.drift.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gathers columns, in any order, into their tables. */
final class Tables {
    private record Name(String database, String schema, String table) {}

    private record Placed(long position, Table.Column column) {}

    private final Map<Name, List<Placed>> columns = new LinkedHashMap<>();

    void add(String database, String schema, String table, long position, Table.Column column) {
        columns.computeIfAbsent(new Name(database, schema, table), same -> new ArrayList<>())
                .add(new Placed(position, column));
    }

    List<Table> all() {
        List<Table> tables = new ArrayList<>();
        columns.forEach((name, placed) -> tables.add(new Table(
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
