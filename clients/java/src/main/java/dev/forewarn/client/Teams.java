package dev.forewarn.client;

import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Teams, their keys, and transfers between them. */
public final class Teams {
    private final Transport transport;

    Teams(Transport transport) {
        this.transport = transport;
    }

    /** @param name the id, if left out */
    public record Team(String id, @Nullable String name, String contact, boolean external) {}

    /**
     * What a key is called and may do.
     *
     * @param consumer the one consumer that it speaks for
     * @param reporter whether it may report reads in any team's name
     */
    public record Grant(
            String name, @Nullable String consumer, boolean readOnly, boolean production, boolean reporter) {
        /** A key for all that the team may do. */
        public static Grant named(String name) {
            return new Grant(name, null, false, true, false);
        }
    }

    /** @param key the secret, which is not shown again */
    public record IssuedKey(String id, String key) {
        @Override
        public String toString() {
            return "IssuedKey[" + id + "]";
        }
    }

    public record Key(
            String id,
            String name,
            @Nullable String consumer,
            boolean readOnly,
            boolean production,
            boolean reporter,
            Instant issuedAt) {}

    /**
     * @param team none for the admin key
     * @param contracts all that an external team may see; none for anyone else
     */
    public record Identity(
            String actor,
            @Nullable String team,
            boolean admin,
            @Nullable String consumer,
            boolean readOnly,
            boolean production,
            boolean reporter,
            @Nullable List<String> contracts) {}

    public record Transfer(String from, String to, List<String> contracts) {}

    public Identity whoami() {
        return transport.get(Route.to("whoami"), Identity.class);
    }

    public Team register(Team team) {
        return transport.post(Route.to("teams"), team, Team.class);
    }

    public Team update(Team team) {
        return transport.put(Route.to("teams", team.id()), team, Team.class);
    }

    public Team get(String id) {
        return transport.get(Route.to("teams", id), Team.class);
    }

    public Stream<Team> list() {
        return transport.list(Route.to("teams"), Team.class);
    }

    public IssuedKey issueKey(String team, Grant grant) {
        return transport.post(Route.to("teams", team, "keys"), grant, IssuedKey.class);
    }

    public Stream<Key> keys(String team) {
        return transport.list(Route.to("teams", team, "keys"), Key.class);
    }

    public void revokeKey(String team, String keyId) {
        transport.delete(Route.to("teams", team, "keys", keyId));
    }

    /** @param contract without one, all that the team has goes over */
    public Transfer transfer(String from, String to, @Nullable String contract, @Nullable String reason) {
        return transport.post(
                Route.to("transfers"),
                Transport.fields("from", from, "to", to, "contract", contract, "reason", reason),
                Transfer.class);
    }
}
