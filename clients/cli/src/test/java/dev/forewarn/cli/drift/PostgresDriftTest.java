package dev.forewarn.cli.drift;

import static dev.forewarn.cli.drift.Drifts.drift;
import static dev.forewarn.cli.drift.Drifts.findings;
import static dev.forewarn.cli.drift.Drifts.orders;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.cli.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The server's superuser is {@code postgres}, with the password {@code postgres}. */
@EnabledIfSystemProperty(named = "forewarn.test.postgres", matches = ".+", disabledReason = "needs -Ppostgres")
class PostgresDriftTest {
    private static final String PLACE = System.getProperty("forewarn.test.postgres") + "/postgres";
    /** A role that was granted nothing, and whose password needs escaping. */
    private static final String URL = "postgresql://drift_reader:p%40ss+word@" + PLACE;

    @TempDir
    Path folder;

    private Path contract;

    @BeforeEach
    void createTheTable() throws SQLException {
        run("""
                drop schema if exists sales cascade;
                drop role if exists drift_reader;
                create role drift_reader login password 'p@ss+word';
                create schema sales;
                create type sales.state as enum ('open', 'paid');
                create domain sales.country as char(2) not null;
                create domain sales.destination as sales.country;
                create table sales.orders (
                    order_id uuid primary key, scratch int, customer_id text not null, state sales.state,
                    country sales.destination, total numeric(10, 2), tags text[], extra jsonb,
                    "Placed At" timestamptz(3) not null, items int);
                alter table sales.orders drop column scratch;
                """);
        contract = orders(
                folder,
                "{name: order_id, logicalType: string, primaryKey: true}",
                "{name: customer_id, logicalType: string, required: true}",
                "{name: state, logicalType: string}",
                "{name: country, physicalType: char(2), required: true}",
                "{name: total, physicalType: 'decimal(10,2)'}",
                "{name: tags, logicalType: array, items: {logicalType: string}}",
                "{name: extra, logicalType: object}",
                "{name: placed_at, physicalName: Placed At, physicalType: timestamptz, required: true}",
                "{name: items, physicalType: integer}");
    }

    @Test
    void aTableThatKeepsItsContractHasNoFinding() {
        assertThat(findings(drift(contract, URL, "--strict"))).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', textBlock = """
            rename column customer_id to buyer ¦ 1 ¦ BREAKING column-renamed orders.customer_id buyer
            drop column state ¦ 1 ¦ BREAKING column-missing orders.state
            alter column total type text ¦ 1 ¦ BREAKING type-changed orders.total text
            alter column tags type int[] using null ¦ 1 ¦ BREAKING type-changed orders.tags[] int
            alter column "Placed At" type timestamp ¦ 1 ¦ BREAKING type-changed orders.placed_at timestamp without time zone
            alter column total type numeric(12, 2) ¦ 0 ¦ RISKY type-resized orders.total numeric(12,2)
            alter column items type bigint ¦ 0 ¦ RISKY type-resized orders.items bigint
            alter column customer_id drop not null ¦ 0 ¦ RISKY column-nullable orders.customer_id nullable
            add column note text ¦ 0 ¦ SAFE column-undeclared orders.note text
            rename to purchases ¦ 1 ¦ BREAKING table-missing orders postgres.sales.purchases
            """)
    void aMigrationIsFoundLiveAndInAnExport(String change, int status, String finding)
            throws SQLException, IOException {
        // information_schema looks through one domain, and not through two.
        run("alter table sales.orders alter column country type sales.country; alter table sales.orders " + change);

        for (Object source : List.of(URL, export())) {
            Run run = drift(contract, source);
            assertThat(findings(run))
                    .extracting(found -> found.replaceFirst(" (integer|int4)$", " int"))
                    .as("%s", source)
                    .containsExactly(finding);
            assertThat(run.status()).isEqualTo(status);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"view", "materialized view"})
    void aViewIsNotBlamedForNullsThatItCannotDeclare(String kind) throws SQLException {
        run("create " + kind + " sales.served as select * from sales.orders");

        assertThat(findings(drift(contract, URL, "--table", "sales.served"))).isEmpty();
    }

    @Test
    void aWrongPasswordIsNoPass() {
        Run run = Run.of(
                "drift", contract, "--against", "jdbc:postgresql://" + PLACE + "?user=drift_reader&password=guess");

        assertThat(run.status()).isEqualTo(3);
        assertThat(run.err()).contains("password authentication failed").doesNotContain("guess");
    }

    private Path export() throws SQLException, IOException {
        Path file = folder.resolve("columns.csv");
        try (Connection connection = connect();
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(
                        "select * from information_schema.columns where table_schema = 'sales' order by column_name");
                CSVPrinter csv = CSVFormat.DEFAULT.print(file, UTF_8)) {
            csv.printRecords(rows, true);
        }
        return file;
    }

    private static void run(String sql) throws SQLException {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    private static Connection connect() throws SQLException {
        return DriverManager.getConnection("jdbc:postgresql://" + PLACE, "postgres", "postgres");
    }
}
