package dev.forewarn.console.frame;

import dev.forewarn.client.Forewarn;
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
        return pool.obtain().as(key);
    }
}
