package dev.forewarn.simulation;

import dev.forewarn.events.EventJson;
import dev.forewarn.events.Source;
import dev.forewarn.platform.access.Caller;
import dev.forewarn.platform.access.Identity;
import dev.forewarn.platform.decision.Actor;
import dev.forewarn.simulation.oracle.Consumers;
import dev.forewarn.simulation.oracle.Fact;
import dev.forewarn.simulation.oracle.Hearing;
import dev.forewarn.simulation.oracle.Ledger;
import dev.forewarn.simulation.oracle.Oracle;
import dev.forewarn.simulation.oracle.Shape;
import dev.forewarn.simulation.world.Mishap;
import dev.forewarn.simulation.world.Reply;
import dev.forewarn.simulation.world.Request;
import dev.forewarn.simulation.world.World;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A world with one contract, which the oracle judges after each step. Random users play on it, and so can a test. */
final class Stage implements AutoCloseable {
    static final String CONTRACT = "orders";
    static final String ADMIN = "admin";
    static final List<String> TEAMS = List.of("maker", "sales", "heir", Consumers.EXTERNAL_TEAM);

    private final Oracle oracle = new Oracle();
    private final Queue<Fact> unjudged = new ArrayDeque<>();
    private final List<Object> transcript = new ArrayList<>();
    private final Map<String, Caller> callers = new HashMap<>();
    private final World world;
    private Instant settled = Instant.MIN;
    private boolean readsAtRisk;

    /** A line of the transcript. */
    record Call(Instant at, String caller, Request request, String code) {
        @Override
        public String toString() {
            return "%s > %s: %s: %s".formatted(at, caller, request, code);
        }
    }

    Stage(Random random, int replicas) {
        world = new World(random, replicas, (source, json) -> unjudged.addAll(Fact.inCommit(source.toString(), json)));
    }

    /** Registers the teams, and the contract with its first version. */
    void open(Shape first) {
        TEAMS.forEach(team -> send(
                ADMIN,
                Request.to("POST /teams")
                        .with("id", team)
                        .with("contact", team + "@example.com")
                        .with("external", team.equals(Consumers.EXTERNAL_TEAM))));
        submit(ADMIN, Request.to("POST /contracts").with("owner", TEAMS.get(0)), first);
        settle();
    }

    Ledger ledger() {
        return oracle.ledger();
    }

    /** To look at. What changes it goes through {@link #act}. */
    World world() {
        return world;
    }

    List<Object> transcript() {
        return transcript;
    }

    /** In a calm world a gate asks the others first, so it must know all that was acknowledged before the request. */
    Reply send(String caller, Request request) {
        Instant at = world.now();
        Hearing hearing = new Hearing(world.calm() ? at : settled, settled);
        int line = transcript.size();
        transcript.add(new Call(at, caller, request, "no answer"));
        Reply reply = world.send(callers.computeIfAbsent(caller, Stage::keyOf), request);
        transcript.set(line, new Call(at, caller, request, reply.code()));
        judge(hearing);
        return reply;
    }

    Reply submit(String caller, Request request, Shape shape) {
        transcript.add(shape);
        oracle.submitting(shape);
        return send(caller, request.withFile(shape.file(CONTRACT)));
    }

    /** @param fields empty for all */
    Reply subscribe(String consumer, List<Integer> majors, Set<String> fields) {
        String route = (majors.isEmpty() ? "DELETE" : "PUT") + " /contracts/{}/subscriptions/{}/{}";
        String team = Consumers.teamOf(consumer);
        return send(
                team,
                Request.to(route, CONTRACT, team, Consumers.nameOf(consumer))
                        .with("majors", majors)
                        .with("fields", fields));
    }

    /** @param source a standing one, which is expected to go on reporting */
    void read(String consumer, int major, Set<String> fields, @Nullable String source) {
        Instant at = world.now();
        String team = Consumers.teamOf(consumer);
        Request read = Request.to("")
                .with("contract", CONTRACT)
                .with("major", major)
                .with("team", team.equals(Consumers.UNCLAIMED) ? null : team)
                .with("consumer", Consumers.nameOf(consumer))
                .with("fields", fields)
                .with("at", at.toString());
        if (source != null) {
            oracle.sourceReported(at.plusSeconds(5), false);
        }
        Reply reply =
                send(ADMIN, Request.to("POST /reads").with("source", source).with("reads", List.of(read.named())));
        if (reply.ok() && reply.json().required("accepted").asInt() == 1) {
            oracle.read(consumer, major, fields, at, world.now());
            if (source != null) {
                oracle.sourceReported(world.now(), true);
            }
        }
    }

    void kill(Source service) {
        readsAtRisk |= service == Source.MIGRATION;
        act("kill " + service, running -> running.kill(service));
    }

    void strike(Source service, Mishap mishap, int afterWrites) {
        readsAtRisk |= service == Source.MIGRATION;
        act(
                mishap + " in " + service + " after " + afterWrites,
                running -> running.strike(service, mishap, afterWrites));
    }

    void act(String what, Consumer<World> action) {
        transcript.add(world.now() + " * " + what);
        action.accept(world);
        judge(new Hearing(settled, settled));
    }

    void settle() {
        transcript.add(world.now() + " * settle");
        Instant rest = world.settle();
        judge(new Hearing(settled, settled));
        settled = rest;
        if (readsAtRisk) {
            oracle.readsMayBeLost();
        }
        readsAtRisk = false;
        oracle.readsFlushed(world.now());
    }

    /** What was stored during a step that failed, which the oracle has not seen. */
    List<Fact> unjudged() {
        return List.copyOf(unjudged);
    }

    @Override
    public void close() {
        world.close();
    }

    private void judge(Hearing hearing) {
        for (Fact fact = unjudged.poll(); fact != null; fact = unjudged.poll()) {
            transcript.add(fact);
            oracle.take(fact, hearing);
        }
    }

    /** The key of a team is named after it. */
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
