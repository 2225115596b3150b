package dev.forewarn.simulation;

import static dev.forewarn.simulation.Scenario.ADMIN;

import dev.forewarn.fixture.service.ApiRequest;
import dev.forewarn.fixture.service.RequestOutcome;
import dev.forewarn.simulation.oracle.ConsumerNames;
import dev.forewarn.simulation.oracle.OracleState;
import dev.forewarn.simulation.oracle.RuleOracle;
import dev.forewarn.simulation.oracle.SentFiles;
import dev.forewarn.simulation.oracle.StoredFact;
import dev.forewarn.simulation.oracle.VersionShape;
import dev.forewarn.simulation.promise.PromiseOracle;
import java.time.Instant;
import java.util.List;
import java.util.Set;

/** One contract in a {@link Scenario}, with its rule oracle and its promise oracle. */
final class SimulatedContract {
    private final String id;
    private final Scenario scenario;
    private final SentFiles sentFiles = new SentFiles();
    private final RuleOracle rules = new RuleOracle(sentFiles);
    private final PromiseOracle promise;

    SimulatedContract(String id, Scenario scenario) {
        this.id = id;
        this.scenario = scenario;
        this.promise = new PromiseOracle(scenario.teams(), sentFiles, scenario.transcript()::add);
    }

    String id() {
        return id;
    }

    OracleState state() {
        return rules.state();
    }

    RuleOracle rules() {
        return rules;
    }

    PromiseOracle promise() {
        return promise;
    }

    /** Facts about teams and claims concern every contract. */
    boolean concernedBy(StoredFact fact) {
        return fact.contract() == null || id.equals(fact.contract());
    }

    RequestOutcome submit(String caller, ApiRequest request, VersionShape shape) {
        scenario.transcript().add(shape);
        sentFiles.submitting(shape);
        return scenario.send(caller, request.withFile(shape.file()));
    }

    /** @param fields empty for all */
    RequestOutcome subscribe(String consumer, List<Integer> majors, Set<String> fields) {
        String route = (majors.isEmpty() ? "DELETE" : "PUT") + " /contracts/{}/subscriptions/{}/{}";
        String team = ConsumerNames.teamOf(consumer);
        String name = ConsumerNames.nameOf(consumer);
        Set<String> used = fields.isEmpty() ? VersionShape.NAMES : fields;
        Instant at = scenario.world().now();
        ApiRequest request =
                ApiRequest.to(route, id, team, name).with("majors", majors).with("fields", fields);
        RequestOutcome reply = scenario.send(team, request, early -> {
            if (!early.refused()) {
                promise.uses().narrow(name, majors, used);
            }
        });
        if (!reply.refused()) {
            scenario.teams().belongs(name, team);
            majors.forEach(major -> promise.uses().subscribe(name, major, used, at, reply.ok()));
        }
        return reply;
    }

    /** Sends a request as the contract's current owner. */
    RequestOutcome asOwner(ApiRequest request) {
        return scenario.send(state().owner(), request);
    }

    RequestOutcome check(VersionShape shape) {
        return submit(ADMIN, ApiRequest.to("POST /contracts/{}/checks", id), shape);
    }
}
