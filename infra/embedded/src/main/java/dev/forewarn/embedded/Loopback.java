package dev.forewarn.embedded;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;

/** The only address that the engines listen on. */
public final class Loopback {

    static final String HOST = "127.0.0.1";

    private Loopback() {}

    @SuppressWarnings("AddressSelection") // A literal address resolves to itself alone.
    static InetSocketAddress anyPort() {
        return new InetSocketAddress(HOST, 0);
    }

    /** A port for another process to listen on. */
    public static int freePort() {
        try (ServerSocket socket = reservePort()) {
            return socket.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Holds a free port until it is closed. */
    static ServerSocket reservePort() throws IOException {
        return new ServerSocket(0, 1, anyPort().getAddress());
    }
}
