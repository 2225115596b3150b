package dev.forewarn.simulation;

import static dev.forewarn.simulation.Scenario.ADMIN;

import dev.forewarn.simulation.SeededRandom.Move;
import dev.forewarn.simulation.oracle.OracleDeprecation;
import dev.forewarn.simulation.oracle.OracleLocation;
import dev.forewarn.simulation.oracle.OracleMajor;
import dev.forewarn.simulation.oracle.OracleProposal;
import dev.forewarn.simulation.oracle.OracleState;
import dev.forewarn.simulation.oracle.VersionShape;
import dev.forewarn.simulation.world.ApiRequest;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The steps of a contract's owner, who changes things and tries each gate at any time, rightly or not. */
record ProducerSteps(Scenario stage, SimulatedContract dataset, SeededRandom dice) {

    static VersionShape.Terms terms(SeededRandom random) {
        return new VersionShape.Terms(random.among(List.of(7, 14, 21)), random.among(List.of(30, 60)), random.oneIn(5));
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
                        () -> deprecation(OracleDeprecation.State.RETIRED)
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
        VersionShape shape = ledger().current()
                .latest()
                .asMajor(nextMajor(), true)
                .changing(fields -> fields.computeIfPresent(field, (key, was) -> was.retyped()));
        ApiRequest request = ledger().proposals().stream()
                .filter(proposal -> proposal.open() && proposal.shape().major() == shape.major())
                .map(proposal -> ApiRequest.to("PUT /proposals/{}", proposal.id()))
                .findFirst()
                .orElse(ApiRequest.to("POST /contracts/{}/proposals", dataset.id()));
        submit(request, shape.at(shape.place().spelled(spelling())));
    }

    private int nextMajor() {
        return ledger().majors().get(ledger().majors().size() - 1).number() + 1;
    }

    private void proposeMajor() {
        VersionShape shape = broken(ledger().current().latest().asMajor(nextMajor(), dice.oneIn(2)));
        OracleLocation place = switch (dice.below(10)) {
            case 0 -> dice.among(ledger().majors()).latest().place();
            case 1 -> shape.place().onOtherServer();
            default -> shape.place();
        };
        propose(shape.at(place.spelled(spelling())));
    }

    /** Splits a break over two minor versions: the first omits a type or a table, and the second gives another. */
    private void changeInSmallSteps() {
        VersionShape first = dice.among(ledger().majors()).latest().nextMinor();
        if (dice.oneIn(2)) {
            String name = dice.among(List.copyOf(first.fields().keySet()));
            VersionShape vague =
                    first.changing(fields -> fields.computeIfPresent(name, (key, was) -> was.withTypeSaid(false)));
            propose(vague);
            propose(vague.nextMinor().changing(fields -> fields.computeIfPresent(name, (key, was) -> was.retyped())));
        } else {
            propose(first.at(first.place().spelled(OracleLocation.Spelling.UNSAID)));
            if (dice.oneIn(2)) {
                propose(first.nextMinor().at(OracleLocation.of(dataset.id() + "_elsewhere")));
            }
        }
    }

    private OracleLocation.Spelling spelling() {
        return dice.among(
                List.of(OracleLocation.Spelling.SHORT, OracleLocation.Spelling.LONG, OracleLocation.Spelling.CAPITALS));
    }

    private void propose(VersionShape shape) {
        submit(ApiRequest.to("POST /contracts/{}/proposals", dataset.id()), shape);
    }

    private void proposeMinor() {
        VersionShape next = dice.among(ledger().majors()).latest().nextMinor();
        String name = dice.among(List.copyOf(VersionShape.NAMES));
        VersionShape shape = switch (dice.below(10)) {
            case 0 -> broken(next);
            case 1 -> next.under(terms(dice));
            case 2 -> next.at(next.place().spelled(spelling()));
            case 3 -> next.at(next.place().onOtherServer());
            default ->
                next.changing(
                        fields -> fields.merge(name, VersionShape.Column.PLAIN, (was, plain) -> was.withFlagTurned()));
        };
        propose(shape);
    }

    private void amend(OracleProposal proposal) {
        VersionShape from =
                dice.oneIn(2) ? proposal.shape() : ledger().current().latest();
        submit(
                ApiRequest.to("PUT /proposals/{}", proposal.id()),
                broken(from.asMajor(proposal.shape().major(), dice.oneIn(2))));
    }

    private VersionShape broken(VersionShape shape) {
        String name = dice.among(List.copyOf(shape.fields().keySet()));
        if (dice.oneIn(6)) {
            return shape.under(terms(dice));
        }
        return shape.changing(fields ->
                fields.computeIfPresent(name, (key, was) -> fields.size() > 2 && dice.oneIn(2) ? null : was.retyped()));
    }

    private void submit(ApiRequest request, VersionShape shape) {
        dataset.submit(
                ledger().owner(),
                request.with("autoPublish", dice.oneIn(4, true))
                        .with("hold", dice.oneIn(8, true))
                        .with("rollout", dice.oneIn(10, "IN_PLACE")),
                shape);
    }

    private void deprecate() {
        OracleMajor major = dice.oneIn(2) ? ledger().current() : dice.among(ledger().majors());
        String field = dice.among(List.copyOf(major.latest().fields().keySet()));
        dataset.asOwner(ApiRequest.to("POST /deprecations")
                        .with("contract", dataset.id())
                        .with("major", major.number())
                        .with("field", dice.oneIn(3) ? null : field)
                        .with("sunset", dice.oneIn(4, stage.world().now().plus(Duration.ofDays(dice.below(70)))))
                        .with("autoRetire", dice.oneIn(2)));
    }

    private void pass(String route, String id) {
        ApiRequest request = ApiRequest.to(route, id);
        switch (dice.below(20)) {
            case 0 ->
                stage.send(
                        dice.oneIn(4) ? ledger().owner() : ADMIN,
                        request.with("override", true).with("reason", "emergency"));
            case 1, 2 -> dataset.asOwner(request.with("whenReady", true));
            default -> dataset.asOwner(request.with("reason", dice.oneIn(2, "we must")));
        }
    }

    /** Moves a deadline or a sunset, and now and then tries to make it earlier. */
    private void move(String route, String id) {
        dataset.asOwner(ApiRequest.to(route, id).with("by", Duration.ofDays(dice.below(30) - 8L)));
    }

    private void explain(String route, String id) {
        dataset.asOwner(ApiRequest.to(route, id).with("reason", "plans changed"));
    }

    private Optional<OracleProposal> open() {
        return dice.anyOf(
                ledger().proposals().stream().filter(OracleProposal::open).toList());
    }

    private Optional<String> announced() {
        return deprecation(OracleDeprecation.State.ANNOUNCED);
    }

    private Optional<String> deprecation(OracleDeprecation.State state) {
        return dice.anyOf(ledger().deprecations().stream()
                .filter(end -> end.state() == state)
                .map(OracleDeprecation::id)
                .toList());
    }

    private OracleState ledger() {
        return dataset.ledger();
    }
}
