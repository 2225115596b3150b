package dev.forewarn.platform.view;

import io.micrometer.core.instrument.Gauge;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** Makes gauges that query the database at each scrape. While it is down they are NaN, so that no scrape blocks. */
public record Gauges(DatabaseWatch database) {
    public Gauge.Builder<Supplier<Number>> of(String name, String description, LongSupplier query) {
        Supplier<Number> value = () -> database.connected() ? (double) query.getAsLong() : Double.NaN;
        return Gauge.builder(name, value).description(description);
    }
}
