package dev.forewarn.standalone;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;

/** Someone who calls the API over plain HTTP. In a JSON body, single quotes stand for double ones. */
public record Key(URI site, String team, String id, String secret) {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    static Key adminOf(StandaloneServer site) {
        return new Key(site.url(), "admin", "admin", site.adminKey());
    }

    /** The same key at another address. */
    public Key at(URI other) {
        return new Key(other, team, id, secret);
    }

    public Reply get(String path) {
        return send("GET", path, new byte[0]);
    }

    public Reply post(String path) {
        return send("POST", path, new byte[0]);
    }

    public Reply post(String path, String json, Object... arguments) {
        return send("POST", path, bytes(json, arguments), "Content-Type", "application/json");
    }

    public Reply put(String path, String json, Object... arguments) {
        return send("PUT", path, bytes(json, arguments), "Content-Type", "application/json");
    }

    public Reply delete(String path) {
        return send("DELETE", path, new byte[0]);
    }

    public Reply upload(String method, String path, Object file) {
        return send(method, path, file.toString().getBytes(StandardCharsets.UTF_8), "Content-Type", "application/yaml");
    }

    /** A path that starts with two slashes is outside {@code /api/v1}. */
    public Reply send(String method, String path, byte[] body, String... headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(
                        URI.create(site + (path.startsWith("//") ? path.substring(1) : "/api/v1" + path)))
                .method(method, HttpRequest.BodyPublishers.ofByteArray(body));
        if (!secret.isEmpty()) {
            request.header("Authorization", "Bearer " + secret);
        }
        if (headers.length > 0) {
            request.headers(headers);
        }
        HttpResponse<byte[]> response = HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofByteArray())
                .join();
        return new Reply(response.statusCode(), response);
    }

    /** Registers a team, and returns a key of it. */
    public Key register(String newTeam, boolean external) {
        post("/teams", "{'id': '%s', 'contact': '%s@example.com', 'external': %s}", newTeam, newTeam, external)
                .expect(201);
        return issue(newTeam, "{'name': 'test'}");
    }

    /** Issues a key for a team, with this JSON as its grant. */
    public Key issue(String forTeam, String grant) {
        Reply issued = post("/teams/" + forTeam + "/keys", grant).expect(201);
        return new Key(site, forTeam, issued.at("/id"), issued.at("/key"));
    }

    @Override
    public String toString() {
        return team;
    }

    private static byte[] bytes(String json, Object... arguments) {
        return json.replace('\'', '"').formatted(arguments).getBytes(StandardCharsets.UTF_8);
    }
}
