package dev.forewarn.acceptance;

import dev.forewarn.client.ContractFiles;
import dev.forewarn.client.Contracts;
import dev.forewarn.client.Forewarn;
import dev.forewarn.client.Teams;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.List;

/** Versions of the example contract. Each major has a topic of its own, and renames the customer's field once more. */
final class OrderFiles {
    static final String ID = "orders";

    private OrderFiles() {}

    /** @param title tells two contents under one number apart */
    static ContractFiles of(String version, String title) {
        String major = version.split("\\.")[0];
        try {
            return ContractFiles.of(
                    "orders.yaml",
                    Files.readString(Server.ROOT.resolve("examples/orders/orders-1.0.0.yaml"))
                            .replace("version: 1.0.0", "version: " + version)
                            .replace("name: Orders", "name: " + title)
                            .replace("orders.v1", "orders.v" + major)
                            .replace("customer_id", "customer_id_" + major));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String keyOfNewTeam(Forewarn admin, String team) {
        admin.teams().register(new Teams.Team(team, null, team + "@example.com", false));
        return admin.teams().issueKey(team, Teams.Grant.named("test")).key();
    }

    static Contracts.Subscription subscription(String consumer, int major) {
        return new Contracts.Subscription(ID, "billing", consumer, List.of(major), null);
    }
}
