package dev.forewarn.simulation;

import dev.forewarn.events.EventJson;
import dev.forewarn.events.ServiceName;
import dev.forewarn.fixture.service.ApiRequest;
import dev.forewarn.fixture.service.RequestOutcome;
import dev.forewarn.lifecycle.access.Actor;
import dev.forewarn.lifecycle.access.Caller;
import dev.forewarn.lifecycle.access.Identity;
import dev.forewarn.simulation.oracle.ConsumerNames;
import dev.forewarn.simulation.oracle.KnownEvents;
import dev.forewarn.simulation.oracle.StoredFact;
import dev.forewarn.simulation.oracle.VersionShape;
import dev.forewarn.simulation.promise.TeamKnowledge;
import dev.forewarn.simulation.world.DeploymentMode;
import dev.forewarn.simulation.world.SimulatedMail;
import dev.forewarn.simulation.world.World;
import dev.forewarn.simulation.world.WriteFault;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A simulated world with some contracts, which the oracles check after each step. Random steps or a test drive it. */
final class Scenario implements AutoCloseable {
    static final String ADMIN = "admin";
    static final List<String> TEAMS = List.of("maker", "sales", "heir", "rival", ConsumerNames.EXTERNAL_TEAM);

    private final List<SimulatedContract> contracts = new ArrayList<>();
    private final TeamKnowledge teams = new TeamKnowledge();
    private final SimulatedMail mail = new SimulatedMail(teams::received);
    private final Queue<StoredFact> unjudged = new ArrayDeque<>();
    private final List<Object> transcript = new ArrayList<>();
    private final Map<String, Caller> callers = new HashMap<>();
    private final World world;
    private Instant settled = Instant.MIN;
    private boolean readsAtRisk;

    record Call(Instant at, String caller, ApiRequest request, String code) {
        @Override
        public String toString() {
            return "%s > %s: %s: %s".formatted(at, caller, request, code);
        }
    }

    Scenario(Random random, DeploymentMode deployment) {
        Map<String, String> contractByAggregate = new HashMap<>();
        world = new World(
                random,
                deployment,
                mail,
                (source, json) -> unjudged.addAll(StoredFact.inCommit(source.toString(), json, contractByAggregate)));
        TEAMS.forEach(team -> send(
                ADMIN,
                ApiRequest.to("POST /teams")
                        .with("id", team)
                        .with("contact", SimulatedMail.addressOf(team))
                        .with("external", team.equals(ConsumerNames.EXTERNAL_TEAM))));
    }

    /** Registers a contract with its first version. Where its owner may not name that table, an admin does. */
    SimulatedContract open(String owner, VersionShape first) {
        SimulatedContract contract = new SimulatedContract(first.contract(), this);
        for (Object line : transcript) {
            if (line instanceof StoredFact fact && fact.type().equals("ClaimMade")) {
                contract.rules().take(fact, new KnownEvents(fact.at(), settled));
            }
        }
        contracts.add(contract);
        ApiRequest request = ApiRequest.to("POST /contracts").with("owner", owner);
        if (!contract.submit(owner, request, first).ok()) {
            contract.submit(ADMIN, request, first);
        }
        return contract;
    }

    List<SimulatedContract> contracts() {
        return contracts;
    }

    TeamKnowledge teams() {
        return teams;
    }

    SimulatedMail mail() {
        return mail;
    }

    /** Returns the world for reading. Changes must go through {@link #act}, so that the oracles see them. */
    World world() {
        return world;
    }

    List<Object> transcript() {
        return transcript;
    }

    RequestOutcome send(String caller, ApiRequest request) {
        return send(caller, request, reply -> {});
    }

    /** @param beforeJudging tells the oracles of the reply, before they check the events that the request caused */
    RequestOutcome send(String caller, ApiRequest request, Consumer<RequestOutcome> beforeJudging) {
        Instant at = world.now();
        int line = transcript.size();
        transcript.add(new Call(at, caller, request, "no answer"));
        RequestOutcome reply = world.send(callers.computeIfAbsent(caller, Scenario::keyOf), request);
        transcript.set(line, new Call(at, caller, request, reply.code()));
        beforeJudging.accept(reply);
        judge(at);
        return reply;
    }

    /** Has a team list its notices. If the reply is lost it would ask again, so it has seen all that are there. */
    void look(String team, SimulatedContract contract) {
        ApiRequest request = ApiRequest.to("GET /notices")
                .with("team", team)
                .with("contract", contract.id())
                .with("kind", List.of("PROPOSAL", "DEPRECATION"))
                .with("limit", 1000);
        send(team, request, reply -> {
            Stream<JsonNode> shown = reply.ok()
                    ? reply.json().required("items").valueStream().map(item -> item.required("id"))
                    : unjudged.stream()
                            .filter(fact -> fact.type().equals("NoticeReached")
                                    && fact.actor().equals(team))
                            .map(fact -> fact.data().required("notice"));
            shown.forEach(notice -> teams.received(notice.asString(), team));
        });
    }

    void kill(ServiceName service) {
        readsAtRisk |= service == ServiceName.MIGRATION;
        act("kill " + service, running -> running.kill(service));
    }

    void strike(ServiceName service, WriteFault fault, int afterWrites) {
        readsAtRisk |= service == ServiceName.MIGRATION;
        act(fault + " in " + service + " after " + afterWrites, running -> running.strike(service, fault, afterWrites));
    }

    void act(String what, Consumer<World> action) {
        transcript.add(world.now() + " * " + what);
        Instant at = world.now();
        action.accept(world);
        judge(at);
    }

    void settle() {
        transcript.add(world.now() + " * settle");
        Instant at = world.now();
        Instant rest = world.settle();
        judge(at);
        settled = rest;
        for (SimulatedContract contract : contracts) {
            if (readsAtRisk) {
                contract.rules().readsMayBeLost();
            }
            contract.rules().readsFlushed(world.now());
        }
        readsAtRisk = false;
    }

    /** Returns the events of a step that failed, which the oracles have not seen. */
    List<StoredFact> unjudged() {
        return List.copyOf(unjudged);
    }

    @Override
    public void close() {
        world.close();
    }

    /** Checks a step's events. The promise oracle goes first, so that a broken consumer is reported before a rule. */
    private void judge(Instant start) {
        List<StoredFact> facts = List.copyOf(unjudged);
        unjudged.clear();
        transcript.addAll(facts);
        facts.forEach(
                fact -> concernedBy(fact).forEach(contract -> contract.promise().take(fact)));
        KnownEvents known = new KnownEvents(start, settled);
        facts.forEach(
                fact -> concernedBy(fact).forEach(contract -> contract.rules().take(fact, known)));
    }

    private Stream<SimulatedContract> concernedBy(StoredFact fact) {
        return contracts.stream().filter(contract -> contract.concernedBy(fact));
    }

    /** Returns a team's caller, whose key is named after the team. */
    private static Caller keyOf(String name) {
        boolean admin = name.equals(ADMIN);
        Map<String, Object> key =
                new HashMap<>(Map.of("actor", name, "admin", admin, "reporter", admin, "production", true));
        if (!admin) {
            key.put("team", name);
        }
        Identity identity = EventJson.MAPPER.convertValue(key, Identity.class);
        return new Caller(identity, new Actor(name, identity.team(), null));
    }
}
