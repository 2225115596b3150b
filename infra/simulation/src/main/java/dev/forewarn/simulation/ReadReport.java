package dev.forewarn.simulation;

import static dev.forewarn.simulation.Scenario.ADMIN;

import dev.forewarn.fixture.service.ApiRequest;
import dev.forewarn.fixture.service.RequestOutcome;
import dev.forewarn.simulation.oracle.ConsumerNames;
import dev.forewarn.simulation.oracle.OracleLocation;
import dev.forewarn.simulation.oracle.OracleMajor;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Some consumers read some fields of a major, and a source reports that.
 *
 * @param named whether the report names the fields
 * @param location the table, if the report names no contract. The read then counts for each contract served there.
 * @param source a standing one, which is expected to go on reporting
 */
record ReadReport(
        SimulatedContract contract,
        int major,
        List<String> consumers,
        Set<String> fields,
        boolean named,
        @Nullable OracleLocation location,
        @Nullable String source) {

    private record Target(SimulatedContract contract, int major) {}

    /** Returns true if Forewarn acknowledged the reads. */
    boolean send(Scenario scenario) {
        Instant at = scenario.world().now();
        List<Target> targets = targets(scenario);
        if (source != null) {
            scenario.contracts().forEach(any -> any.rules().sourceReported(at.plusSeconds(5), false));
        }
        ApiRequest request = ApiRequest.to("POST /reads")
                .with("source", source)
                .with(
                        "reads",
                        consumers.stream()
                                .map(consumer -> read(consumer, at).named())
                                .toList());
        RequestOutcome reply = scenario.send(ADMIN, request);
        boolean acknowledged = reply.ok() && reply.json().required("accepted").asInt() == consumers.size();
        for (Target target : targets) {
            consumers.forEach(consumer -> note(scenario, target, consumer, at, acknowledged));
            if (acknowledged && source != null) {
                target.contract.rules().sourceReported(scenario.world().now(), true);
            }
        }
        return acknowledged;
    }

    /** Has the reads happen without any source reporting them. */
    void lose(Scenario scenario) {
        scenario.transcript()
                .add("unreported: %s read %s of %s v%d".formatted(consumers, fields, contract.id(), major));
        targets(scenario)
                .forEach(target -> consumers.forEach(consumer ->
                        note(scenario, target, consumer, scenario.world().now(), false)));
    }

    private void note(Scenario scenario, Target target, String consumer, Instant at, boolean acknowledged) {
        String name = ConsumerNames.nameOf(consumer);
        Set<String> used = new TreeSet<>(target.contract.promise().served(target.major));
        used.retainAll(fields);
        target.contract
                .promise()
                .uses()
                .read(name, target.major, used, named, at, scenario.world().now(), acknowledged);
        if (!ConsumerNames.teamOf(consumer).equals(ConsumerNames.UNCLAIMED)) {
            scenario.teams().belongs(name, ConsumerNames.teamOf(consumer));
        }
        // Only the promise oracle follows which team a contested reader belongs to.
        if (acknowledged && !name.equals(ClaimSteps.CONTESTED) && (!named || !used.isEmpty())) {
            target.contract
                    .rules()
                    .read(
                            consumer,
                            target.major,
                            named ? used : Set.of(),
                            at,
                            scenario.world().now());
        }
    }

    private List<Target> targets(Scenario scenario) {
        if (location == null) {
            return List.of(new Target(contract, major));
        }
        return scenario.contracts().stream()
                .flatMap(any -> any.state().majors().stream()
                        .filter(OracleMajor::live)
                        .filter(served -> served.latest().location().is(location))
                        .map(served -> new Target(any, served.number())))
                .toList();
    }

    private ApiRequest read(String consumer, Instant at) {
        String team = ConsumerNames.teamOf(consumer);
        ApiRequest what = location == null
                ? ApiRequest.to("").with("contract", contract.id()).with("major", major)
                : ApiRequest.to("").with("location", "table:" + location.name());
        return what.with("team", team.equals(ConsumerNames.UNCLAIMED) ? null : team)
                .with("consumer", ConsumerNames.nameOf(consumer))
                .with("fields", named ? fields : Set.of())
                .with("at", at.toString());
    }
}
