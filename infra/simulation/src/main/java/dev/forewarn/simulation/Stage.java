package dev.forewarn.simulation;

import dev.forewarn.events.EventJson;
import dev.forewarn.events.Source;
import dev.forewarn.platform.access.Caller;
import dev.forewarn.platform.access.Identity;
import dev.forewarn.platform.decision.Actor;
import dev.forewarn.simulation.oracle.Consumers;
import dev.forewarn.simulation.oracle.Fact;
import dev.forewarn.simulation.oracle.Hearing;
import dev.forewarn.simulation.oracle.Shape;
import dev.forewarn.simulation.promise.Teams;
import dev.forewarn.simulation.world.Deployment;
import dev.forewarn.simulation.world.Mail;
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
import java.util.function.Consumer;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A world with some contracts, which the oracles judge after each step. Random users play on it, and so can a test. */
final class Stage implements AutoCloseable {
    static final String ADMIN = "admin";
    static final List<String> TEAMS = List.of("maker", "sales", "heir", "rival", Consumers.EXTERNAL_TEAM);

    private final List<Dataset> datasets = new ArrayList<>();
    private final Teams teams = new Teams();
    private final Mail mail = new Mail(teams::received);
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

    Stage(Random random, Deployment deployment) {
        Map<String, String> contracts = new HashMap<>();
        world = new World(
                random,
                deployment,
                mail,
                (source, json) -> unjudged.addAll(Fact.inCommit(source.toString(), json, contracts)));
        TEAMS.forEach(team -> send(
                ADMIN,
                Request.to("POST /teams")
                        .with("id", team)
                        .with("contact", Mail.addressOf(team))
                        .with("external", team.equals(Consumers.EXTERNAL_TEAM))));
    }

    /** Registers a contract with its first version. Where its owner may not name that table, an admin does. */
    Dataset open(String owner, Shape first) {
        Dataset dataset = new Dataset(first.contract(), this);
        for (Object line : transcript) {
            if (line instanceof Fact fact && fact.type().equals("ClaimMade")) {
                dataset.rules().take(fact, new Hearing(fact.at(), settled));
            }
        }
        datasets.add(dataset);
        Request request = Request.to("POST /contracts").with("owner", owner);
        if (!dataset.submit(owner, request, first).ok()) {
            dataset.submit(ADMIN, request, first);
        }
        return dataset;
    }

    List<Dataset> datasets() {
        return datasets;
    }

    Teams teams() {
        return teams;
    }

    Mail mail() {
        return mail;
    }

    /** To look at. What changes it goes through {@link #act}. */
    World world() {
        return world;
    }

    List<Object> transcript() {
        return transcript;
    }

    Reply send(String caller, Request request) {
        return send(caller, request, reply -> {});
    }

    /** @param beforeJudging notes what may excuse something that the services did while the request was under way */
    Reply send(String caller, Request request, Consumer<Reply> beforeJudging) {
        Instant at = world.now();
        int line = transcript.size();
        transcript.add(new Call(at, caller, request, "no answer"));
        Reply reply = world.send(callers.computeIfAbsent(caller, Stage::keyOf), request);
        transcript.set(line, new Call(at, caller, request, reply.code()));
        beforeJudging.accept(reply);
        judge(at);
        return reply;
    }

    /** A team looks at its inbox. Where the answer is lost it would ask again, and so has seen all that is there. */
    void look(String team, Dataset dataset) {
        Request request = Request.to("GET /notices")
                .with("team", team)
                .with("contract", dataset.id())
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
        for (Dataset dataset : datasets) {
            if (readsAtRisk) {
                dataset.rules().readsMayBeLost();
            }
            dataset.rules().readsFlushed(world.now());
        }
        readsAtRisk = false;
    }

    /** What was stored during a step that failed, which the oracles have not seen. */
    List<Fact> unjudged() {
        return List.copyOf(unjudged);
    }

    @Override
    public void close() {
        world.close();
    }

    /** The promise has the first word on a step, as a broken rule matters less. */
    private void judge(Instant start) {
        List<Fact> facts = List.copyOf(unjudged);
        unjudged.clear();
        transcript.addAll(facts);
        facts.forEach(
                fact -> concernedBy(fact).forEach(dataset -> dataset.promise().take(fact)));
        Hearing hearing = new Hearing(start, settled);
        facts.forEach(
                fact -> concernedBy(fact).forEach(dataset -> dataset.rules().take(fact, hearing)));
    }

    private Stream<Dataset> concernedBy(Fact fact) {
        return datasets.stream().filter(dataset -> dataset.concernedBy(fact));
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
