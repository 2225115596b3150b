package dev.forewarn.standalone;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Carries connections from a loopback port to another, until it is pulled. */
final class Cable implements AutoCloseable {
    private final ServerSocket entrance = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private volatile boolean pulled;

    Cable(int target) throws IOException {
        inBackground(() -> {
            while (true) {
                connect(entrance.accept(), target);
            }
        });
    }

    int port() {
        return entrance.getLocalPort();
    }

    synchronized void pull() throws IOException {
        pulled = true;
        for (Socket socket : sockets) {
            socket.close();
        }
    }

    void plugIn() {
        pulled = false;
    }

    private synchronized void connect(Socket near, int target) throws IOException {
        if (pulled) {
            near.close();
            return;
        }
        Socket far = new Socket(InetAddress.getLoopbackAddress(), target);
        sockets.addAll(List.of(near, far));
        inBackground(() -> carry(near, far));
        inBackground(() -> carry(far, near));
    }

    private static long carry(Socket from, Socket to) throws IOException {
        try (from;
                to) {
            to.setTcpNoDelay(true);
            return from.getInputStream().transferTo(to.getOutputStream());
        }
    }

    /** Each task ends with the exception of a closed socket. */
    @SuppressWarnings("FutureReturnValueIgnored")
    private void inBackground(Callable<?> task) {
        threads.submit(task);
    }

    @Override
    public void close() throws IOException {
        entrance.close();
        pull();
        threads.shutdown();
    }
}
