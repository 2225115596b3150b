package dev.forewarn.simulation;

import static dev.forewarn.simulation.Scenario.ADMIN;

import dev.forewarn.fixture.service.ApiRequest;
import dev.forewarn.fixture.service.RequestOutcome;
import dev.forewarn.simulation.SeededRandom.Move;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The steps in which teams claim readers, and the admin settles claims and makes transfers. One unclaimed reader
 * belongs to nobody. The other is a job of the sales team, which the contract's owner and a rival claim too.
 */
final class ClaimSteps {
    static final String STRANGER = "stranger";
    static final String CONTESTED = "billing_job_production";

    private static final String MAKER = "maker";
    private static final String OWNERS_CONSUMER = "own";

    private final Scenario scenario;
    private final SimulatedContract contract;
    private final SeededRandom random;
    private final List<Made> wrongClaims = new ArrayList<>();
    /** A history has transfers of the contract, or the owner's claims into its own subscription, but never both. */
    private final boolean ownerChanges;

    private record Made(String team, String id) {}

    ClaimSteps(Scenario scenario, SimulatedContract contract, SeededRandom random) {
        this.scenario = scenario;
        this.contract = contract;
        this.random = random;
        this.ownerChanges = random.oneIn(3);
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
        ApiRequest request =
                ApiRequest.to("POST /claims").with("pattern", pattern).with("team", team);
        if (scenario.send(caller, request, early -> scenario.teams().claimed(CONTESTED, team + "/" + CONTESTED))
                .ok()) {
            scenario.teams().belongs(CONTESTED, team);
        }
    }

    /** The owner claims the reader as its own consumer that uses one field, and may end that subscription later. */
    void claimAsOwner() {
        if (ownerChanges) {
            claim(MAKER, "billing_job*", CONTESTED, null);
            return;
        }
        Set<String> one = Set.of(random.among(
                List.copyOf(contract.state().current().latest().fields().keySet())));
        List<Integer> majors =
                random.oneIn(5) ? List.of() : List.of(contract.state().current().number());
        contract.subscribe(MAKER + "/" + OWNERS_CONSUMER, majors, one);
        claim(MAKER, "billing_job*", CONTESTED, OWNERS_CONSUMER);
    }

    private void claim(String team, String pattern, String reader, @Nullable String consumer) {
        RequestOutcome reply = scenario.send(
                team,
                ApiRequest.to("POST /claims").with("pattern", pattern).with("consumer", consumer),
                early -> scenario.teams().claimed(reader, team + "/" + (consumer == null ? reader : consumer)));
        if (reply.ok() && reader.equals(CONTESTED)) {
            wrongClaims.add(new Made(team, reply.json().required("id").asString()));
        }
    }

    private void drop() {
        random.anyOf(wrongClaims)
                .ifPresent(claim -> scenario.send(claim.team, ApiRequest.to("DELETE /claims/{}", claim.id)));
    }

    private void dismiss() {
        contract.asOwner(ApiRequest.to("POST /readers/dismissals")
                .with("contract", contract.id())
                .with("consumer", random.oneIn(4) ? CONTESTED : STRANGER)
                .with("reason", "a test job"));
    }

    /** Transfers the contract, or all that the sales team has. */
    private void transfer() {
        ApiRequest request = ApiRequest.to("POST /transfers").with("to", "heir");
        if (ownerChanges && !random.oneIn(4)) {
            scenario.send(ADMIN, request.with("from", contract.state().owner()).with("contract", contract.id()));
        } else {
            scenario.send(ADMIN, request.with("from", "sales"));
        }
    }

    private String rightTeam() {
        return contract.state().handedOver() ? "heir" : "sales";
    }
}
