package dev.forewarn.acceptance;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;

/** One keep-alive HTTP connection that does as little as it can, since it shares its cores with the server that it measures. */
final class Connection implements AutoCloseable {
    private final URI root;
    private final String headers;
    private Socket socket;
    private InputStream in;

    Connection(URI root, String key) throws IOException {
        this.root = root;
        this.headers = "Host: %s\r\nAuthorization: Bearer %s\r\nAccept: application/vnd.schemaregistry.v1+json\r\n"
                .formatted(root.getAuthority(), key);
        open();
    }

    /** A GET, or with a body a POST. Returns the body of a 200, and nothing for any other status. */
    String send(String path, String body) throws IOException {
        String request = body == null
                ? "GET " + root.getPath() + path + " HTTP/1.1\r\n" + headers + "\r\n"
                : "POST " + root.getPath() + path + " HTTP/1.1\r\n" + headers
                        + "Content-Type: application/vnd.schemaregistry.v1+json\r\nContent-Length: " + body.length()
                        + "\r\n\r\n" + body;
        socket.getOutputStream().write(request.getBytes(StandardCharsets.US_ASCII));
        String status = line();
        int length = -1;
        boolean closing = false;
        for (String header = line(); !header.isEmpty(); header = line()) {
            if (header.regionMatches(true, 0, "Content-Length:", 0, 15)) {
                length = Integer.parseInt(header.substring(15).strip());
            }
            closing |= header.equalsIgnoreCase("Connection: close");
        }
        String answer = length < 0 ? chunks() : new String(in.readNBytes(length), StandardCharsets.UTF_8);

        if (closing) {
            close();
            open();
        }
        return status.startsWith("HTTP/1.1 200") ? answer : "";
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }

    private void open() throws IOException {
        socket = new Socket(root.getHost(), root.getPort());
        socket.setTcpNoDelay(true);
        socket.setSoTimeout(60_000);
        in = new BufferedInputStream(socket.getInputStream());
    }

    private String chunks() throws IOException {
        StringBuilder body = new StringBuilder();
        for (int size = -1; size != 0; line()) {
            size = Integer.parseInt(line(), 16);
            body.append(new String(in.readNBytes(size), StandardCharsets.UTF_8));
        }
        return body.toString();
    }

    private String line() throws IOException {
        StringBuilder line = new StringBuilder();
        for (int next = in.read(); next != '\n'; next = in.read()) {
            if (next < 0) {
                throw new EOFException("The server closed the connection");
            }
            line.append((char) next);
        }
        return line.toString().strip();
    }
}
