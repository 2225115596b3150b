package dev.forewarn.cli.drift;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.forewarn.cli.frame.CommandFailure;
import dev.forewarn.cli.frame.ExitStatus;
import dev.forewarn.engine.drift.DatabaseTable;
import java.net.URLDecoder;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads a live PostgreSQL's own catalog, and no data. Unlike {@code information_schema}, that lists materialized views,
 * and columns which the role may not read: a missing grant is then not taken for a missing column.
 */
final class PostgresCatalog {
    private static final Pattern URL =
            Pattern.compile("(?:jdbc:)?postgres(?:ql)?://(?:([^:/?]*)(?::(.*))?@)?([^/?@]+)(/[^?@]*)?(\\?.*)?");
    private static final String COLUMNS = """
            with recursive base(oid, type, modifier, not_null) as (
                select oid, oid, -1, false from pg_catalog.pg_type where typtype <> 'd'
                union all
                select d.oid, b.type, greatest(d.typtypmod, b.modifier), d.typnotnull or b.not_null
                from pg_catalog.pg_type d join base b on d.typbasetype = b.oid where d.typtype = 'd')
            select pg_catalog.current_database(), n.nspname, c.relname, a.attnum, a.attname,
                   pg_catalog.format_type(b.type, greatest(a.atttypmod, b.modifier)),
                   case when c.relkind in ('r', 'p') then not (a.attnotnull or b.not_null) end
            from pg_catalog.pg_attribute a
            join pg_catalog.pg_class c on c.oid = a.attrelid
            join pg_catalog.pg_namespace n on n.oid = c.relnamespace
            join base b on b.oid = a.atttypid
            where a.attnum > 0 and not a.attisdropped and c.relkind in ('r', 'p', 'v', 'm', 'f')
              and n.nspname <> 'information_schema' and n.nspname !~ '^pg_'
            order by n.nspname, c.relname
            """;

    /** The host and database to show in messages. It never includes the password. */
    private final String place;

    private final String jdbcUrl;
    private final Properties settings = new Properties();

    /** @param environment where PGUSER and PGPASSWORD are looked for */
    PostgresCatalog(String url, Map<String, String> environment) {
        Matcher parts = URL.matcher(url);
        if (!parts.matches()) {
            throw CommandFailure.wrongInput(
                    "Write the database as postgresql://USER@HOST:PORT/DATABASE, with its password in PGPASSWORD.");
        }
        String path = requireNonNullElse(parts.group(4), "/");
        this.place = parts.group(3) + path;
        this.jdbcUrl = "jdbc:postgresql://" + place + requireNonNullElse(parts.group(5), "");
        settings.putAll(Map.of("ApplicationName", "forewarn drift", "loginTimeout", "20", "socketTimeout", "120"));
        set("user", decoded(parts.group(1)), environment.get("PGUSER"));
        set("password", decoded(parts.group(2)), environment.get("PGPASSWORD"));
        set("sslmode", null, environment.get("PGSSLMODE"));
    }

    static boolean isUrl(String text) {
        return text.matches("(?s)(?:jdbc:)?postgres(?:ql)?:.*");
    }

    List<DatabaseTable> tables() {
        TableCollector tables = new TableCollector();
        try (Connection connection = DriverManager.getConnection(jdbcUrl, settings);
                Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery(COLUMNS)) {
            while (row.next()) {
                tables.add(
                        row.getString(1),
                        row.getString(2),
                        row.getString(3),
                        row.getLong(4),
                        new DatabaseTable.Column(row.getString(5), row.getString(6), row.getObject(7, Boolean.class)));
            }
        } catch (SQLException e) {
            String why = String.valueOf(e.getMessage())
                    .replace(jdbcUrl, place)
                    .lines()
                    .findFirst()
                    .orElse("");
            throw new CommandFailure(ExitStatus.UNREACHABLE, "Cannot read the tables of " + place + ": " + why);
        }
        return tables.all();
    }

    private void set(String name, @Nullable String given, @Nullable String otherwise) {
        String value = given == null || given.isEmpty() ? otherwise : given;
        if (value != null) {
            settings.setProperty(name, value);
        }
    }

    private static @Nullable String decoded(@Nullable String part) {
        try {
            return part == null ? null : URLDecoder.decode(part.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException notEncoded) {
            return part;
        }
    }
}
