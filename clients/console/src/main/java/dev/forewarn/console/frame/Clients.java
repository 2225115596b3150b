package dev.forewarn.console.frame;

import dev.forewarn.client.Forewarn;
import org.slf4j.MDC;
import org.springframework.stereotype.Component;
import org.springframework.util.function.SingletonSupplier;

/** Clients for each visitor's key, over one pool of connections. */
@Component
public final class Clients {
    private final SingletonSupplier<Forewarn> pool;

    Clients(ApiAddress address) {
        this.pool = SingletonSupplier.of(() -> Forewarn.at(address.url(), "none"));
    }

    public Forewarn as(String key) {
        String id = MDC.get(VisitFilter.CORRELATION);
        return id == null ? pool.obtain().as(key) : pool.obtain().as(key).correlatedBy(id);
    }
}
