package dev.forewarn.standalone.scale;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.events.ServiceName;
import dev.forewarn.fixture.testing.Doc;
import dev.forewarn.standalone.Key;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A catalogue that is filled through the API. Each contract has ten subscriptions, ten versions and an open breaking
 * proposal, which come to about a hundred events in the three logs. There is a team for every ten contracts.
 */
final class Stock {
    private static final int EACH = 10;

    private final Installation site;
    private final List<Key> teams = new ArrayList<>();
    private int contracts;

    /** @param contracts how many the site has already */
    Stock(Installation site, int contracts) {
        this.site = site;
        this.contracts = contracts;
        while (teams.size() * EACH < contracts) {
            teams.add(key(site, "team-" + teams.size()));
        }
    }

    void growTo(int size) {
        while (teams.size() * EACH < size) {
            teams.add(team(site, "team-" + teams.size()));
        }
        double sending = Load.seconds(() -> Load.share(contracts, size, this::add));
        contracts = size;
        System.out.printf(
                "Grown to %,d contracts in %.0f s, and settled %.0f s later%n",
                size, sending, Load.seconds(site::settle));
    }

    static Key team(Installation site, String id) {
        Key admin = site.admin(ServiceName.REGISTRY);
        admin.post("/teams", "{'id': '%s', 'contact': '%s@example.com'}", id, id)
                .expect(201);
        return key(site, id);
    }

    private static Key key(Installation site, String team) {
        return site.admin(ServiceName.REGISTRY).issue(team, "{'name': 'benchmark'}");
    }

    /** The contract that a call of this number asks about. The calls stride over the whole catalogue. */
    int pick(int call) {
        return (int) (call * 7919L % contracts);
    }

    static String id(int contract) {
        return "orders-" + contract;
    }

    Key owner(int contract) {
        return teams.get(contract / EACH);
    }

    Doc breaking(int contract) {
        return Doc.of(id(contract), owner(contract).team()).version("2.0.0").without("customer_id");
    }

    /** It changes no field, so it tells no consumer. One that did would cost a notice for each of them. */
    static void publishPatch(Key owner, String id, long patch) {
        Doc next = Doc.of(id, owner.team()).version("1.0." + patch);
        assertThat(owner.upload("POST", "/contracts/" + id + "/proposals", next)
                        .expect(201)
                        .at("/state"))
                .isEqualTo("PUBLISHED");
    }

    static void subscribe(Key team, String id, String consumer, String field) {
        team.put(
                        "/contracts/%s/subscriptions/%s/%s".formatted(id, team, consumer),
                        "{'majors': [1], 'fields': ['%s']}",
                        field)
                .expect(200);
    }

    private void add(int contract) {
        Key owner = owner(contract);
        String id = id(contract);
        owner.upload("POST", "/contracts", Doc.of(id, owner.team())).expect(201);
        IntStream.range(1, EACH).forEach(patch -> publishPatch(owner, id, patch));
        IntStream.range(0, EACH).forEach(consumer -> subscribe(owner, id, "app-" + consumer, "customer_id"));
        owner.upload("POST", "/contracts/" + id + "/proposals", breaking(contract))
                .expect(201);
    }
}
