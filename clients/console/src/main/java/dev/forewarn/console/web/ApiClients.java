package dev.forewarn.console.web;

import dev.forewarn.client.Forewarn;
import org.slf4j.MDC;
import org.springframework.stereotype.Component;
import org.springframework.util.function.SingletonSupplier;

/** Creates an API client for a user's key or session. All clients share one connection pool. */
@Component
public final class ApiClients {
    private final SingletonSupplier<Forewarn> pool;

    ApiClients(ApiAddress address) {
        this.pool = SingletonSupplier.of(() -> Forewarn.at(address.url(), "none"));
    }

    public Forewarn as(String key) {
        String id = MDC.get(PageContextFilter.CORRELATION);
        return id == null ? pool.obtain().as(key) : pool.obtain().as(key).correlatedBy(id);
    }
}
