package dev.forewarn.simulation;

import static dev.forewarn.simulation.Stage.ADMIN;

import dev.forewarn.simulation.Dice.Move;
import dev.forewarn.simulation.world.Reply;
import dev.forewarn.simulation.world.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The teams that claim readers which come with no team, and the admin, who settles claims and moves things between
 * teams. One such reader belongs to nobody. The other is a job of sales, which the owner and a rival claim too.
 */
final class Claimants {
    static final String STRANGER = "stranger";
    static final String CONTESTED = "billing_job_production";

    private static final String MAKER = "maker";
    private static final String OWNERS_CONSUMER = "own";

    private final Stage stage;
    private final Dataset dataset;
    private final Dice dice;
    private final List<Made> wrongClaims = new ArrayList<>();
    /** The owner's claim into its own subscription is one only while it is the owner, so a history has one or the other. */
    private final boolean ownerChanges;

    private record Made(String team, String id) {}

    Claimants(Stage stage, Dataset dataset, Dice dice) {
        this.stage = stage;
        this.dataset = dataset;
        this.dice = dice;
        this.ownerChanges = dice.oneIn(3);
    }

    List<Move> moves() {
        return List.of(
                new Move(1, () -> claim(MAKER, STRANGER, STRANGER, null)),
                new Move(1, this::claimAsOwnTeam),
                new Move(1, this::claimAsRival),
                new Move(2, this::claimAsOwner),
                new Move(1, () -> claimRightly(ADMIN, CONTESTED)),
                new Move(1, this::drop),
                new Move(1, this::dismiss),
                new Move(1, this::transfer));
    }

    void claimAsOwnTeam() {
        claimRightly(rightTeam(), "billing*");
    }

    void claimAsRival() {
        claim("rival", "*_production", CONTESTED, null);
    }

    private void claimRightly(String caller, String pattern) {
        String team = rightTeam();
        Request request = Request.to("POST /claims").with("pattern", pattern).with("team", team);
        if (stage.send(caller, request, early -> stage.teams().claimed(CONTESTED, team + "/" + CONTESTED))
                .ok()) {
            stage.teams().belongs(CONTESTED, team);
        }
    }

    /** It takes the reader for a consumer of its own that uses one field, and may end that subscription later. */
    void claimAsOwner() {
        if (ownerChanges) {
            claim(MAKER, "billing_job*", CONTESTED, null);
            return;
        }
        Set<String> one = Set.of(dice.among(
                List.copyOf(dataset.ledger().current().latest().fields().keySet())));
        List<Integer> majors =
                dice.oneIn(5) ? List.of() : List.of(dataset.ledger().current().number());
        dataset.subscribe(MAKER + "/" + OWNERS_CONSUMER, majors, one);
        claim(MAKER, "billing_job*", CONTESTED, OWNERS_CONSUMER);
    }

    private void claim(String team, String pattern, String reader, @Nullable String consumer) {
        Reply reply = stage.send(
                team,
                Request.to("POST /claims").with("pattern", pattern).with("consumer", consumer),
                early -> stage.teams().claimed(reader, team + "/" + (consumer == null ? reader : consumer)));
        if (reply.ok() && reader.equals(CONTESTED)) {
            wrongClaims.add(new Made(team, reply.json().required("id").asString()));
        }
    }

    private void drop() {
        dice.anyOf(wrongClaims).ifPresent(claim -> stage.send(claim.team, Request.to("DELETE /claims/{}", claim.id)));
    }

    private void dismiss() {
        dataset.asOwner(Request.to("POST /readers/dismissals")
                .with("contract", dataset.id())
                .with("consumer", dice.oneIn(4) ? CONTESTED : STRANGER)
                .with("reason", "a test job"));
    }

    /** The contract, or all that a team has. */
    private void transfer() {
        Request request = Request.to("POST /transfers").with("to", "heir");
        if (ownerChanges && !dice.oneIn(4)) {
            stage.send(ADMIN, request.with("from", dataset.ledger().owner()).with("contract", dataset.id()));
        } else {
            stage.send(ADMIN, request.with("from", "sales"));
        }
    }

    private String rightTeam() {
        return dataset.ledger().handedOver() ? "heir" : "sales";
    }
}
