package dev.forewarn.migration.read;

import static dev.forewarn.fixture.testing.Events.versionPublished;
import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.fixture.testing.Doc;
import dev.forewarn.migration.MigrationFixture;
import org.junit.jupiter.api.Test;

/** A read that names only a table. */
class LocationReadTest extends MigrationFixture {
    private static final String AT_THE_TABLE = "'locations': ['table:sales.orders']";

    @Test
    void p12_aReadCountsForEachContractAtTheSamePlace() {
        givenContract(v1, AT_THE_TABLE);
        givenContract(Doc.of("copy", "billing"), "'locations': ['table:shop.sales.orders']");

        readTable("shop.sales.orders");

        assertThat(readers(1)).containsExactly("report");
        assertThat(owner.get("/readers?contract=copy").each("/items", "consumer"))
                .containsExactly("report");
    }

    @Test
    void p3_aReadCountsForTheMajorThatTookThePlace() {
        givenContract(v1, AT_THE_TABLE);
        givenMajorInPlace(", 'locations': []");

        readTable("sales.orders");

        assertThat(readers(2)).containsExactly("report");
    }

    @Test
    void n4_aReadCountsAtAPlaceThatAnEarlierVersionOfTheMajorNamed() {
        givenContract(v1, AT_THE_TABLE);
        given(versionPublished(v1.version("1.1.0"), "'locations': []"));
        given(versionPublished(
                v1.renamed(), "'succeeds': 1, 'rollout': 'PARALLEL', 'locations': ['table:sales.orders_v2']"));

        readTable("sales.orders");

        assertThat(readers(1)).containsExactly("report");
        assertThat(readers(2)).isEmpty();
    }

    private void readTable(String table) {
        team("billing")
                .post("/reads", "{'reads': [{'location': 'table:%s', 'consumer': 'report'}]}", table)
                .expect(202);
    }
}
