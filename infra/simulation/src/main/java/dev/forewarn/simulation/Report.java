package dev.forewarn.simulation;

import static dev.forewarn.simulation.Stage.ADMIN;

import dev.forewarn.simulation.oracle.Consumers;
import dev.forewarn.simulation.oracle.Major;
import dev.forewarn.simulation.oracle.Place;
import dev.forewarn.simulation.world.Reply;
import dev.forewarn.simulation.world.Request;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Some consumers read some fields of a major, and a source reports that.
 *
 * @param named whether the report names the fields
 * @param place where it names a table and no contract. The read is then one of each contract that is served there.
 * @param source a standing one, which is expected to go on reporting
 */
record Report(
        Dataset dataset,
        int major,
        List<String> consumers,
        Set<String> fields,
        boolean named,
        @Nullable Place place,
        @Nullable String source) {

    private record Target(Dataset dataset, int major) {}

    /** Returns true if Forewarn acknowledged the reads. */
    boolean send(Stage stage) {
        Instant at = stage.world().now();
        List<Target> targets = targets(stage);
        if (source != null) {
            stage.datasets().forEach(any -> any.rules().sourceReported(at.plusSeconds(5), false));
        }
        Request request = Request.to("POST /reads")
                .with("source", source)
                .with(
                        "reads",
                        consumers.stream()
                                .map(consumer -> read(consumer, at).named())
                                .toList());
        Reply reply = stage.send(ADMIN, request);
        boolean acknowledged = reply.ok() && reply.json().required("accepted").asInt() == consumers.size();
        for (Target target : targets) {
            consumers.forEach(consumer -> note(stage, target, consumer, at, acknowledged));
            if (acknowledged && source != null) {
                target.dataset.rules().sourceReported(stage.world().now(), true);
            }
        }
        return acknowledged;
    }

    /** The reads happen, and no source sees them. */
    void lose(Stage stage) {
        stage.transcript().add("unreported: %s read %s of %s v%d".formatted(consumers, fields, dataset.id(), major));
        targets(stage)
                .forEach(target -> consumers.forEach(
                        consumer -> note(stage, target, consumer, stage.world().now(), false)));
    }

    private void note(Stage stage, Target target, String consumer, Instant at, boolean acknowledged) {
        String name = Consumers.nameOf(consumer);
        Set<String> used = new TreeSet<>(target.dataset.promise().served(target.major));
        used.retainAll(fields);
        target.dataset
                .promise()
                .uses()
                .read(name, target.major, used, named, at, stage.world().now(), acknowledged);
        if (!Consumers.teamOf(consumer).equals(Consumers.UNCLAIMED)) {
            stage.teams().belongs(name, Consumers.teamOf(consumer));
        }
        // Whose a contested reader is, only the promise follows.
        if (acknowledged && !name.equals(Claimants.CONTESTED) && (!named || !used.isEmpty())) {
            target.dataset
                    .rules()
                    .read(
                            consumer,
                            target.major,
                            named ? used : Set.of(),
                            at,
                            stage.world().now());
        }
    }

    private List<Target> targets(Stage stage) {
        if (place == null) {
            return List.of(new Target(dataset, major));
        }
        return stage.datasets().stream()
                .flatMap(any -> any.ledger().majors().stream()
                        .filter(Major::live)
                        .filter(served -> served.latest().place().is(place))
                        .map(served -> new Target(any, served.number())))
                .toList();
    }

    private Request read(String consumer, Instant at) {
        String team = Consumers.teamOf(consumer);
        Request what = place == null
                ? Request.to("").with("contract", dataset.id()).with("major", major)
                : Request.to("").with("location", "table:" + place.name());
        return what.with("team", team.equals(Consumers.UNCLAIMED) ? null : team)
                .with("consumer", Consumers.nameOf(consumer))
                .with("fields", named ? fields : Set.of())
                .with("at", at.toString());
    }
}
