package dev.forewarn.simulation;

import static dev.forewarn.simulation.Stage.ADMIN;

import dev.forewarn.simulation.oracle.Consumers;
import dev.forewarn.simulation.oracle.Fact;
import dev.forewarn.simulation.oracle.Ledger;
import dev.forewarn.simulation.oracle.Oracle;
import dev.forewarn.simulation.oracle.Shape;
import dev.forewarn.simulation.oracle.Sources;
import dev.forewarn.simulation.promise.Promise;
import dev.forewarn.simulation.world.Reply;
import dev.forewarn.simulation.world.Request;
import java.time.Instant;
import java.util.List;
import java.util.Set;

/** One contract on a stage, with the oracle of its rules and that of the promise. */
final class Dataset {
    private final String id;
    private final Stage stage;
    private final Sources sources = new Sources();
    private final Oracle rules = new Oracle(sources);
    private final Promise promise;

    Dataset(String id, Stage stage) {
        this.id = id;
        this.stage = stage;
        this.promise = new Promise(stage.teams(), sources, stage.transcript()::add);
    }

    String id() {
        return id;
    }

    Ledger ledger() {
        return rules.ledger();
    }

    Oracle rules() {
        return rules;
    }

    Promise promise() {
        return promise;
    }

    /** Facts about teams and claims concern every contract. */
    boolean concernedBy(Fact fact) {
        return fact.contract() == null || id.equals(fact.contract());
    }

    Reply submit(String caller, Request request, Shape shape) {
        stage.transcript().add(shape);
        sources.submitting(shape);
        return stage.send(caller, request.withFile(shape.file()));
    }

    /** @param fields empty for all */
    Reply subscribe(String consumer, List<Integer> majors, Set<String> fields) {
        String route = (majors.isEmpty() ? "DELETE" : "PUT") + " /contracts/{}/subscriptions/{}/{}";
        String team = Consumers.teamOf(consumer);
        String name = Consumers.nameOf(consumer);
        Set<String> used = fields.isEmpty() ? Shape.NAMES : fields;
        Instant at = stage.world().now();
        Request request =
                Request.to(route, id, team, name).with("majors", majors).with("fields", fields);
        Reply reply = stage.send(team, request, early -> {
            if (!early.refused()) {
                promise.uses().narrow(name, majors, used);
            }
        });
        if (!reply.refused()) {
            stage.teams().belongs(name, team);
            majors.forEach(major -> promise.uses().subscribe(name, major, used, at, reply.ok()));
        }
        return reply;
    }

    /** A request that only its owner may make. */
    Reply asOwner(Request request) {
        return stage.send(ledger().owner(), request);
    }

    Reply check(Shape shape) {
        return submit(ADMIN, Request.to("POST /contracts/{}/checks", id), shape);
    }
}
