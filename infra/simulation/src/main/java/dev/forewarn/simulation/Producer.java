package dev.forewarn.simulation;

import static dev.forewarn.simulation.Stage.ADMIN;

import dev.forewarn.simulation.Dice.Move;
import dev.forewarn.simulation.oracle.Deprecation;
import dev.forewarn.simulation.oracle.Ledger;
import dev.forewarn.simulation.oracle.Major;
import dev.forewarn.simulation.oracle.Place;
import dev.forewarn.simulation.oracle.Proposal;
import dev.forewarn.simulation.oracle.Shape;
import dev.forewarn.simulation.world.Request;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** A contract's owner, who changes things and tries each gate at any time, rightly or not. */
record Producer(Stage stage, Dataset dataset, Dice dice) {

    static Shape.Terms terms(Dice dice) {
        return new Shape.Terms(dice.among(List.of(7, 14, 21)), dice.among(List.of(30, 60)), dice.oneIn(5));
    }

    List<Move> moves() {
        return List.of(
                new Move(8, this::proposeMajor),
                new Move(4, this::proposeMinor),
                new Move(2, this::changeInSmallSteps),
                new Move(4, () -> open().ifPresent(this::amend)),
                new Move(12, this::publish),
                new Move(2, () -> open().ifPresent(proposal -> move("POST /proposals/{}/extend", proposal.id()))),
                new Move(1, () -> open().ifPresent(proposal -> explain("POST /proposals/{}/withdraw", proposal.id()))),
                new Move(5, this::deprecate),
                new Move(10, this::retire),
                new Move(2, () -> announced().ifPresent(id -> move("POST /deprecations/{}/postpone", id))),
                new Move(1, () -> announced().ifPresent(id -> explain("POST /deprecations/{}/cancel", id))),
                new Move(
                        2,
                        () -> deprecation(Deprecation.State.RETIRED)
                                .ifPresent(id -> explain("POST /deprecations/{}/reinstate", id))));
    }

    void publish() {
        open().ifPresent(proposal -> pass("POST /proposals/{}/publish", proposal.id()));
    }

    void retire() {
        announced().ifPresent(id -> pass("POST /deprecations/{}/retire", id));
    }

    String anyField() {
        return dice.among(List.copyOf(ledger().current().latest().fields().keySet()));
    }

    /** Gives a field another type at the same table, by a new proposal or by the one that is open. */
    void breakInPlace(String field) {
        Shape shape = ledger().current()
                .latest()
                .asMajor(nextMajor(), true)
                .changing(fields -> fields.computeIfPresent(field, (key, was) -> was.retyped()));
        Request request = ledger().proposals().stream()
                .filter(proposal -> proposal.open() && proposal.shape().major() == shape.major())
                .map(proposal -> Request.to("PUT /proposals/{}", proposal.id()))
                .findFirst()
                .orElse(Request.to("POST /contracts/{}/proposals", dataset.id()));
        submit(request, shape.at(shape.place().spelled(spelling())));
    }

    private int nextMajor() {
        return ledger().majors().get(ledger().majors().size() - 1).number() + 1;
    }

    private void proposeMajor() {
        Shape shape = broken(ledger().current().latest().asMajor(nextMajor(), dice.oneIn(2)));
        Place place = switch (dice.below(10)) {
            case 0 -> dice.among(ledger().majors()).latest().place();
            case 1 -> shape.place().onOtherServer();
            default -> shape.place();
        };
        propose(shape.at(place.spelled(spelling())));
    }

    /** One version leaves something unsaid, and the next says something else. */
    private void changeInSmallSteps() {
        Shape first = dice.among(ledger().majors()).latest().nextMinor();
        if (dice.oneIn(2)) {
            String name = dice.among(List.copyOf(first.fields().keySet()));
            Shape vague =
                    first.changing(fields -> fields.computeIfPresent(name, (key, was) -> was.withTypeSaid(false)));
            propose(vague);
            propose(vague.nextMinor().changing(fields -> fields.computeIfPresent(name, (key, was) -> was.retyped())));
        } else {
            propose(first.at(first.place().spelled(Place.Spelling.UNSAID)));
            if (dice.oneIn(2)) {
                propose(first.nextMinor().at(Place.of(dataset.id() + "_elsewhere")));
            }
        }
    }

    private Place.Spelling spelling() {
        return dice.among(List.of(Place.Spelling.SHORT, Place.Spelling.LONG, Place.Spelling.CAPITALS));
    }

    private void propose(Shape shape) {
        submit(Request.to("POST /contracts/{}/proposals", dataset.id()), shape);
    }

    private void proposeMinor() {
        Shape next = dice.among(ledger().majors()).latest().nextMinor();
        String name = dice.among(List.copyOf(Shape.NAMES));
        Shape shape = switch (dice.below(10)) {
            case 0 -> broken(next);
            case 1 -> next.under(terms(dice));
            case 2 -> next.at(next.place().spelled(spelling()));
            case 3 -> next.at(next.place().onOtherServer());
            default ->
                next.changing(fields -> fields.merge(name, Shape.Column.PLAIN, (was, plain) -> was.withFlagTurned()));
        };
        propose(shape);
    }

    private void amend(Proposal proposal) {
        Shape from = dice.oneIn(2) ? proposal.shape() : ledger().current().latest();
        submit(
                Request.to("PUT /proposals/{}", proposal.id()),
                broken(from.asMajor(proposal.shape().major(), dice.oneIn(2))));
    }

    private Shape broken(Shape shape) {
        String name = dice.among(List.copyOf(shape.fields().keySet()));
        if (dice.oneIn(6)) {
            return shape.under(terms(dice));
        }
        return shape.changing(fields ->
                fields.computeIfPresent(name, (key, was) -> fields.size() > 2 && dice.oneIn(2) ? null : was.retyped()));
    }

    private void submit(Request request, Shape shape) {
        dataset.submit(
                ledger().owner(),
                request.with("autoPublish", dice.oneIn(4, true))
                        .with("hold", dice.oneIn(8, true))
                        .with("rollout", dice.oneIn(10, "IN_PLACE")),
                shape);
    }

    private void deprecate() {
        Major major = dice.oneIn(2) ? ledger().current() : dice.among(ledger().majors());
        String field = dice.among(List.copyOf(major.latest().fields().keySet()));
        stage.send(
                ledger().owner(),
                Request.to("POST /deprecations")
                        .with("contract", dataset.id())
                        .with("major", major.number())
                        .with("field", dice.oneIn(3) ? null : field)
                        .with("sunset", dice.oneIn(4, stage.world().now().plus(Duration.ofDays(dice.below(70)))))
                        .with("autoRetire", dice.oneIn(2)));
    }

    private void pass(String route, String id) {
        Request request = Request.to(route, id);
        switch (dice.below(20)) {
            case 0 ->
                stage.send(
                        dice.oneIn(4) ? ledger().owner() : ADMIN,
                        request.with("override", true).with("reason", "emergency"));
            case 1, 2 -> stage.send(ledger().owner(), request.with("whenReady", true));
            default -> stage.send(ledger().owner(), request.with("reason", dice.oneIn(2, "we must")));
        }
    }

    /** Now and then it tries to move the date forward. */
    private void move(String route, String id) {
        stage.send(ledger().owner(), Request.to(route, id).with("by", Duration.ofDays(dice.below(30) - 8L)));
    }

    private void explain(String route, String id) {
        stage.send(ledger().owner(), Request.to(route, id).with("reason", "plans changed"));
    }

    private Optional<Proposal> open() {
        return dice.anyOf(ledger().proposals().stream().filter(Proposal::open).toList());
    }

    private Optional<String> announced() {
        return deprecation(Deprecation.State.ANNOUNCED);
    }

    private Optional<String> deprecation(Deprecation.State state) {
        return dice.anyOf(ledger().deprecations().stream()
                .filter(end -> end.state() == state)
                .map(Deprecation::id)
                .toList());
    }

    private Ledger ledger() {
        return dataset.ledger();
    }
}
