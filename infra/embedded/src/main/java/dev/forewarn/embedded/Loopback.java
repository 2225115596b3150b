package dev.forewarn.embedded;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;

/** The only address that the engines listen on. */
final class Loopback {

    static final String HOST = "127.0.0.1";

    private Loopback() {}

    @SuppressWarnings("AddressSelection") // A literal address resolves to itself alone.
    static InetSocketAddress anyPort() {
        return new InetSocketAddress(HOST, 0);
    }

    /** Holds a free port until it is closed. */
    static ServerSocket reservePort() throws IOException {
        return new ServerSocket(0, 1, anyPort().getAddress());
    }
}
