package dev.forewarn.simulation;

import static dev.forewarn.simulation.Scenario.ADMIN;
import static dev.forewarn.simulation.oracle.BrokenRuleError.require;

import dev.forewarn.events.ServiceName;
import dev.forewarn.fixture.service.ApiRequest;
import dev.forewarn.fixture.service.RequestOutcome;
import dev.forewarn.simulation.oracle.ConsumerNames;
import dev.forewarn.simulation.oracle.OracleDeprecation;
import dev.forewarn.simulation.oracle.OracleMajor;
import dev.forewarn.simulation.oracle.OracleNotice;
import dev.forewarn.simulation.oracle.OracleProposal;
import dev.forewarn.simulation.oracle.OracleState;
import dev.forewarn.simulation.oracle.QuietStateRules;
import dev.forewarn.simulation.oracle.VersionShape;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bson.BsonDocument;
import tools.jackson.databind.JsonNode;

/** The checks at the end of a history: all faults stop, and the services must agree with the oracle and each other. */
record FinalChecks(Scenario scenario, SimulatedContract contract) {

    static void run(Scenario scenario) {
        scenario.settle();
        scenario.contracts().forEach(contract -> new FinalChecks(scenario, contract).requireAgreement());
        FinalChecks ofFirst = new FinalChecks(scenario, scenario.contracts().get(0));
        ofFirst.requireSameAfterRebuild();
        ofFirst.requireNoHostage();
        for (ServiceName service : ServiceName.values()) {
            String fault = scenario.world().faultInChainOf(service);
            require(fault == null, "A chain is broken", service, String.valueOf(fault));
        }
    }

    private void requireAgreement() {
        QuietStateRules rest = new QuietStateRules(state(), scenario.world().now());
        rest.requireAllNotified();
        requireInboxesShowAll();
        requireSameConsumers(rest);
        requireSameTimelines();
    }

    private void requireInboxesShowAll() {
        Set<String> shown = items(ApiRequest.to("GET /notices").with("kind", List.of("PROPOSAL", "DEPRECATION")))
                .map(item -> text(item, "id") + " " + text(item, "team") + " " + text(item, "deadline"))
                .collect(Collectors.toSet());
        for (OracleNotice notice : state().notices()) {
            String team = ConsumerNames.teamOf(notice.consumer()).replace(ConsumerNames.UNCLAIMED, state().owner());
            require(
                    !notice.open() || shown.contains(notice.id() + " " + team + " " + notice.deadline()),
                    "A notice is not in its team's inbox",
                    notice,
                    shown);
        }
    }

    /** Returns the consumers that the registry knows, by a dry run of a change that would affect all of them. */
    Set<String> knownToRegistry(OracleMajor major) {
        VersionShape hurtful = major.latest().nextMinor().under(new VersionShape.Terms(1, 30, false));
        RequestOutcome check = contract.check(hurtful);
        return consumers(check.json().required("affected").valueStream());
    }

    private void requireSameConsumers(QuietStateRules rest) {
        for (OracleMajor major :
                state().majors().stream().filter(OracleMajor::live).toList()) {
            Set<String> readers = consumers(items(ApiRequest.to("GET /readers").with("major", major.number())));
            require(
                    readers.containsAll(rest.remainingOn(major)),
                    "A consumer was lost",
                    readers,
                    rest.remainingOn(major));
            Set<String> affected = knownToRegistry(major);
            require(readers.equals(affected), "The services differ on who remains", major.number(), readers, affected);
        }
    }

    private void requireSameTimelines() {
        Map<String, String> inRegistry = new TreeMap<>();
        Set<String> live = new TreeSet<>();
        for (JsonNode major :
                get(ApiRequest.to("GET /contracts/{}", contract.id())).required("majors")) {
            boolean retired = text(major, "state").equals("RETIRED");
            if (!retired) {
                live.add(text(major, "major"));
                Stream.concat(
                                Stream.of(major),
                                major.required("deprecatedFields").valueStream())
                        .filter(end -> !text(end, "state").equals("ACTIVE"))
                        .forEach(end -> inRegistry.put(
                                text(end, "deprecation"),
                                text(end, "state").replace("DEPRECATED", "ANNOUNCED") + " " + text(end, "sunset")));
            }
        }
        Map<String, String> inMigration = new TreeMap<>();
        items(ApiRequest.to("GET /deprecations"))
                .filter(end -> !text(end, "state").equals("CANCELLED"))
                .filter(end ->
                        live.contains(text(end, "major")) || !text(end, "state").equals("RETIRED"))
                .forEach(end -> inMigration.put(text(end, "id"), text(end, "state") + " " + text(end, "sunset")));
        require(inRegistry.equals(inMigration), "The services differ on a timeline", inRegistry, inMigration);
    }

    /** Rebuilding also replays each aggregate. If a sweep adds events meanwhile, the comparison starts again. */
    private void requireSameAfterRebuild() {
        Map<String, List<BsonDocument>> live;
        Map<String, List<BsonDocument>> rebuilt;
        do {
            live = contents();
            scenario.act(
                    "rebuild the views", world -> List.of(ServiceName.values()).forEach(world::rebuildViews));
            scenario.settle();
            rebuilt = contents();
        } while (!sameLogs(live, rebuilt));
        for (String collection : new TreeSet<>(
                Stream.concat(live.keySet().stream(), rebuilt.keySet().stream()).toList())) {
            require(
                    Objects.equals(live.get(collection), rebuilt.get(collection)),
                    "A rebuilt view differs from the live one",
                    collection,
                    live.getOrDefault(collection, List.of()),
                    rebuilt.getOrDefault(collection, List.of()));
        }
    }

    /** Once all dates have passed, a written reason must open the gate, unless the owner has granted a veto. */
    private void requireNoHostage() {
        Instant last = Stream.concat(
                        state().notices().stream().map(OracleNotice::deadline),
                        state().deprecations().stream().map(OracleDeprecation::sunset))
                .reduce(scenario.world().now(), (one, other) -> one.isAfter(other) ? one : other);
        List<OracleProposal> proposals = state().proposals();
        List<OracleDeprecation> deprecations = state().deprecations();
        scenario.act("jump past all dates", world -> world.jump(Duration.between(world.now(), last)));
        scenario.settle();
        // Only one gate is tried, because passing it may rightly start new notice periods for the others.
        Stream.concat(
                        proposals.stream()
                                .filter(OracleProposal::open)
                                .map(proposal -> ApiRequest.to("POST /proposals/{}/publish", proposal.id())),
                        deprecations.stream()
                                .filter(end -> end.state() == OracleDeprecation.State.ANNOUNCED)
                                .map(end -> ApiRequest.to("POST /deprecations/{}/retire", end.id())))
                .findFirst()
                .filter(request -> state().deprecations().size() == deprecations.size()
                        && state().notices().stream()
                                .noneMatch(notice -> notice.deadline().isAfter(last)))
                .ifPresent(request -> {
                    RequestOutcome reply =
                            scenario.send(state().owner(), request.with("reason", "all have had their time"));
                    require(
                            !reply.code().matches("gate-closed|reason-required") || vetoed(reply),
                            "A producer is held hostage",
                            request,
                            reply);
                });
    }

    private static boolean vetoed(RequestOutcome refusal) {
        return refusal.json().required("blockers").findValuesAsString("reason").contains("CONSENT_REQUIRED");
    }

    /** Leaves out the collections that are not derived from a log, and that timers may change without an event. */
    private Map<String, List<BsonDocument>> contents() {
        Map<String, List<BsonDocument>> contents = new TreeMap<>();
        for (ServiceName service : ServiceName.values()) {
            scenario.world().contentsOf(service).forEach((name, all) -> contents.put(service + "." + name, all));
        }
        contents.keySet()
                .removeIf(name ->
                        name.matches(".*\\.(inbox|snapshots|sightings|claimed_reads|read_days|reports|deliver.*)"));
        return contents;
    }

    private static boolean sameLogs(Map<String, List<BsonDocument>> some, Map<String, List<BsonDocument>> others) {
        return Stream.of(ServiceName.values())
                .map(service -> service + ".commits")
                .allMatch(log -> Objects.equals(some.get(log), others.get(log)));
    }

    private Stream<JsonNode> items(ApiRequest request) {
        return get(request.with("contract", contract.id()).with("limit", 1000))
                .required("items")
                .valueStream();
    }

    private JsonNode get(ApiRequest request) {
        RequestOutcome reply = scenario.send(ADMIN, request);
        require(reply.ok(), "A calm service did not answer", request, reply);
        return reply.json();
    }

    private static Set<String> consumers(Stream<JsonNode> items) {
        return items.map(item -> item.path("team").asString(ConsumerNames.UNCLAIMED) + "/" + text(item, "consumer"))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private static String text(JsonNode node, String field) {
        return node.path(field).asString("");
    }

    private OracleState state() {
        return contract.state();
    }
}
