package dev.forewarn.registry.transfer;

import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.events.id.ContractId;
import dev.forewarn.events.id.TeamId;
import dev.forewarn.lifecycle.Refusal;
import dev.forewarn.lifecycle.access.Caller;
import dev.forewarn.lifecycle.gate.GateRequest;
import dev.forewarn.platform.decision.Decisions;
import dev.forewarn.platform.messaging.PeerServices;
import dev.forewarn.registry.contract.Catalogue;
import dev.forewarn.registry.contract.Contract;
import dev.forewarn.registry.contract.Contracts;
import dev.forewarn.registry.proposal.Proposal;
import dev.forewarn.registry.proposal.Proposals;
import dev.forewarn.registry.subject.SubjectName;
import dev.forewarn.registry.subject.SubjectOwnership;
import dev.forewarn.registry.team.Teams;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Teams")
class TransferController {
    private final Contracts contracts;
    private final Catalogue catalogue;
    private final Proposals proposals;
    private final Teams teams;
    private final SubjectOwnership subjects;
    private final Decisions decisions;
    private final PeerServices peers;

    TransferController(
            Contracts contracts,
            Catalogue catalogue,
            Proposals proposals,
            Teams teams,
            Decisions decisions,
            PeerServices peers,
            SubjectOwnership subjects) {
        this.subjects = subjects;
        this.contracts = contracts;
        this.catalogue = catalogue;
        this.proposals = proposals;
        this.teams = teams;
        this.decisions = decisions;
        this.peers = peers;
    }

    /** @param contract left out, all that the team has goes over: contracts, subjects, subscriptions, claims and open notices */
    record TransferRequest(
            @NotNull TeamId from,
            @NotNull TeamId to,
            @Nullable ContractId contract,
            @Size(max = GateRequest.MOST_TEXT) @Nullable String reason) {}

    /** @param contracts those whose owner or consumers changed */
    record TransferResponse(TeamId from, TeamId to, List<ContractId> contracts) {}

    @PostMapping("/api/v1/transfers")
    @Operation(
            summary = "Give a contract, or all that a team has, to another team (admin). Deadlines and answers stay.")
    TransferResponse transfer(Caller caller, @Valid @RequestBody TransferRequest body) {
        caller.requireAdmin("transfer ownership");
        teams.requireRegistered(body.from());
        teams.requireRegistered(body.to());
        if (body.from().equals(body.to())) {
            throw Refusal.invalid("invalid-input", "'from' and 'to' are the same team.");
        }
        peers.catchUp();
        List<ContractId> involved =
                body.contract() == null ? catalogue.involving(body.from()) : List.of(body.contract());
        List<SubjectName> owned =
                body.contract() == null ? subjects.ownedBy(body.from()) : subjects.listedFor(body.contract());
        TransferResponse answer = decisions.decide(caller.actor(), TransferResponse.class, () -> {
            involved.forEach(id -> transfer(contracts.load(id), body));
            subjects.transfer(
                    body.contract() == null ? owned : subjects.namedBy(contracts.load(body.contract()), owned),
                    body.from(),
                    body.to(),
                    body.reason());
            if (body.contract() == null) {
                teams.load(body.from()).handOverTo(body.to(), body.reason());
            }
            return new TransferResponse(body.from(), body.to(), involved);
        });
        peers.catchUp();
        return answer;
    }

    private void transfer(Contract contract, TransferRequest request) {
        List<Proposal> open = proposals.openOn(contract);
        if (contract.owner().equals(request.from())) {
            contract.transferTo(request.to(), request.reason());
            open.forEach(proposal -> proposal.noteOwner(request.to()));
        } else if (request.contract() != null) {
            throw Refusal.conflict(
                    "not-the-owner",
                    "%s belongs to %s, not to %s.".formatted(contract.id(), contract.owner(), request.from()));
        }
        if (request.contract() == null) {
            for (ConsumerId consumer : contract.roster().everyone()) {
                if (request.from().equals(consumer.team())) {
                    ConsumerId renamed = contract.transfer(consumer, request.to());
                    open.forEach(proposal -> proposal.readdress(consumer, renamed, contract.owner()));
                }
            }
        }
    }
}
