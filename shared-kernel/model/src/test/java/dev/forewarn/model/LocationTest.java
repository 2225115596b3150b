package dev.forewarn.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LocationTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            table:sales.orders | table:shop.sales.orders | true
            table:orders | table:shop.sales.orders | true
            table:"Sales"."ORDERS" | table:[sales].[orders] | true
            table:shop.sales.orders | table:mart.sales.orders | false
            table:sales.orders | table:presales.orders | false
            table:orders | topic:orders | false
            topic:orders | topic:shop.orders | false
            topic:orders | topic:Orders | false
            topic:orders | subject:orders-value | true
            topic:orders | subject:orders-key | true
            topic:orders | subject:orders-com.acme.Order | true
            subject:orders-key | subject:orders-value | true
            topic:orders | subject:orders-eu-value | false
            topic:orders | subject:orders-common.proto | false
            subject:com.acme.Order | subject:com.acme.Order | true
            path:s3://lake/orders | path:s3a://lake/orders/ | true
            path:s3://lake/orders | path:s3://lake/orders/**/*.json | true
            path:s3://lake/*/orders | path:s3://lake/*/refunds | false
            path:s3://lake/orders | path:s3://lake/orders_v2 | false
            api:https://example.com/v1/ | api:https://example.com/v1 | true
            """)
    void everyWayToAskForTheSamePlaceAgrees(String one, String other, boolean same) {
        for (List<String> pair : List.of(List.of(one, other), List.of(other, one))) {
            assertThat(Location.same(pair.get(0), pair.get(1))).isEqualTo(same);
            assertThat(Location.overlap(pair.subList(0, 1), pair.subList(1, 2))).isEqualTo(same);
            assertThat(Location.indexLabels(pair.get(0))
                            .anyMatch(Location.searchLabels(pair.get(1)).toList()::contains))
                    .isEqualTo(same);
        }
    }
}
