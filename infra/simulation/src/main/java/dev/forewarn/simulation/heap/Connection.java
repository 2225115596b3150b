package dev.forewarn.simulation.heap;

import java.util.function.Supplier;

/** What lies between a process and its database. It may fail a call, before or after that has taken effect. */
public interface Connection {

    void read();

    <T> T write(Supplier<T> write);
}
