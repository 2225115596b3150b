package dev.forewarn.migration.lineage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.events.EventJson;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RunEventTest {
    private static final String TOTAL = "'fields': {'sum': {'inputFields': [{INPUT, 'field': 'total'}]}}";
    private static final String FILTERED = TOTAL + ", 'dataset': [{INPUT, 'field': 'status'}]";

    @ParameterizedTest
    @ValueSource(
            strings = {
                FILTERED,
                "'fields': {'sum': {'inputFields': [{INPUT, 'field': 'total'}, {INPUT, 'field': 'status',"
                        + " 'transformations': [{'type': 'INDIRECT', 'subtype': 'FILTER'}]}]}}"
            })
    void lineageThatReportsFiltersNarrowsItsJob(String facet) {
        assertThat(input("spark", "s3://lake", facet).fields()).containsExactly("status", "total");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                TOTAL,
                TOTAL + ", 'dataset': []",
                TOTAL + ", 'dataset': [{INPUT}]",
                "'fields': {}, 'dataset': [{INPUT, 'field': 'total'}]",
                "'fields': {'sum': {'inputFields': [{INPUT, 'field': 'total', 'transformations':"
                        + " [{'type': 'DIRECT', 'subtype': 'IDENTITY'}, {'type': 'INDIRECT', 'subtype': 'CONDITIONAL'}]}]}}"
            })
    void otherLineageNamesOnlySomeOfTheFields(String facet) {
        RunEvent.Input input = input("dbt", "postgres://db:5432", facet);

        assertThat(input.fields()).isNull();
        assertThat(input.someFields()).containsExactly("total");
    }

    @Test
    void everyOutputMustHaveCompleteLineage() {
        assertThat(input("spark", "s3://lake", FILTERED, TOTAL).fields()).isNull();
    }

    @Test
    void sparkDoesNotSeeTheFiltersOfAQueryThatADatabaseRunsForIt() {
        assertThat(input("spark", "postgres://db:5432", FILTERED).fields()).isNull();
        assertThat(input("hive", "hive://metastore:9083", FILTERED).fields()).containsExactly("status", "total");
    }

    private static RunEvent.Input input(String integration, String namespace, String... facets) {
        String outputs = Stream.of(facets)
                .map(facet -> "{'name': 'revenue', 'facets': {'columnLineage': {" + facet + "}}}")
                .collect(Collectors.joining(", "));
        String event = """
                {'eventTime': '2031-01-01T00:00:00Z', 'run': {}, 'job': {'name': 'revenue'},
                 'producer': 'https://github.com/OpenLineage/OpenLineage/tree/1.40.0/integration/%s',
                 'inputs': [{INPUT}], 'outputs': [%s]}
                """.formatted(integration, outputs)
                .replace("INPUT", "'namespace': '" + namespace + "', 'name': 'orders'");
        return RunEvent.in(EventJson.MAPPER.readTree(event.replace('\'', '"')))
                .orElseThrow()
                .inputs()
                .get(0);
    }
}
