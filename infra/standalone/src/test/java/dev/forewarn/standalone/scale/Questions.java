package dev.forewarn.standalone.scale;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.events.ServiceName;
import dev.forewarn.standalone.Key;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.IntConsumer;

/** The everyday calls, whose time should not grow with the catalogue. */
record Questions(Installation site, Stock stock) {
    static final int CALLS = Integer.getInteger("scale.calls", 1000);

    /** The p95 of each, in milliseconds. */
    Map<String, Double> latencies() {
        Map<String, Double> latencies = new LinkedHashMap<>();
        calls().forEach((name, call) ->
                latencies.put(name, Load.p95(CALLS, number -> call.accept(stock.pick(number)))));
        return latencies;
    }

    /** Asks each question so many times, of one contract after another. */
    void warmUp(int times) {
        calls().values().forEach(call -> Load.share(0, times, number -> call.accept(stock.pick(number))));
    }

    private Map<String, IntConsumer> calls() {
        Map<String, IntConsumer> calls = new LinkedHashMap<>();
        calls.put(
                "a check",
                contract -> assertThat(stock.owner(contract)
                                .upload(
                                        "POST",
                                        "/contracts/" + Stock.id(contract) + "/checks",
                                        stock.breaking(contract))
                                .each("/affected", "consumer"))
                        .hasSize(10));
        calls.put(
                "the inbox",
                contract -> list(ServiceName.NOTIFICATION, stock.owner(contract), "/notices?state=OPEN&limit=20", 20));
        calls.put(
                "the readers list",
                contract -> list(
                        ServiceName.MIGRATION, stock.owner(contract), "/readers?contract=" + Stock.id(contract), 10));
        calls.put(
                "an audit page",
                contract -> list(
                        ServiceName.NOTIFICATION,
                        stock.owner(contract),
                        "/audit?limit=20&contract=" + Stock.id(contract),
                        20));
        return calls;
    }

    private void list(ServiceName service, Key caller, String path, int items) {
        assertThat(site.at(service, caller).get(path).expect(200).json().get("items"))
                .hasSize(items);
    }
}
