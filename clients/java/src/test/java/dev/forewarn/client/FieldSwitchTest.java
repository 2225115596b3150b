package dev.forewarn.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FieldSwitchTest {
    private final StandIn server = new StandIn();

    FieldSwitchTest() throws IOException {
        server.answers.put(
                "/contracts/orders",
                "{'majors': [{'major': 1, 'state': 'ACTIVE', 'latest': '1.1.0',"
                        + " 'deprecatedFields': [{'field': 'orders.customer', 'state': 'RETIRED'}]}]}");
        server.answers.put(
                "/contracts/orders/versions/1.1.0",
                "{'models': [{'fields': [{'path': 'orders.customer'}, {'path': 'orders.customer.id'},"
                        + " {'path': 'orders.customer_tier'}]}]}");
    }

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void saysEmitAtOnceWhileTheServerHangs() {
        server.gate = new CompletableFuture<>();
        try (FieldSwitch customer = watch("customer")) {
            await().until(() -> server.requests.get() == 1);
            assertThat(customer.mustEmit()).isTrue();

            server.gate.complete(null);
            await().until(() -> !customer.mustEmit());
        }
    }

    @ParameterizedTest
    @CsvSource({"customer, false", "customer.id, false", "customer_tier, true"})
    void keepsItsLastAnswerWhileTheServerIsAway(String field, boolean emit) {
        try (FieldSwitch watched = watch(field)) {
            assertThat(watched.refresh()).isTrue();
            server.answers.clear();

            assertThat(watched.refresh()).isFalse();
            assertThat(watched.mustEmit()).isEqualTo(emit);
        }
    }

    private FieldSwitch watch(String field) {
        return FieldSwitch.watch(Forewarn.at(server.url(), "key"), "orders", 1, field);
    }
}
