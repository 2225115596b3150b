package dev.forewarn.client;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Who owns the subjects of the Schema Registry API, and which contracts they are bound to. */
public final class Subjects {
    private final Transport transport;

    Subjects(Transport transport) {
        this.transport = transport;
    }

    /**
     * @param owner none where only the admin has written to it
     * @param contracts those whose gate a new schema must pass
     */
    public record Subject(String name, @Nullable String owner, List<String> contracts, List<Integer> versions) {}

    public Subject get(String name) {
        return transport.get(Route.to("subjects", name), Subject.class);
    }

    public Stream<Subject> list(@Nullable String owner, @Nullable String contract) {
        return transport.list(Route.to("subjects").with("owner", owner).with("contract", contract), Subject.class);
    }

    /** Gives a subject to a team. Only an admin can. */
    public Subject transfer(String name, String to, @Nullable String reason) {
        return transport.put(
                Route.to("subjects", name, "owner"), Transport.fields("team", to, "reason", reason), Subject.class);
    }

    /** The Schema Registry API of this server, with the same key. */
    public SchemaRegistry registry() {
        return new SchemaRegistry(transport.toOwnRegistry());
    }
}
