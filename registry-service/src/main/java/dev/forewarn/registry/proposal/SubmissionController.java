package dev.forewarn.registry.proposal;

import dev.forewarn.events.id.ContractId;
import dev.forewarn.events.id.ProposalId;
import dev.forewarn.platform.access.Caller;
import dev.forewarn.registry.contract.Contract;
import dev.forewarn.registry.contract.Contracts;
import dev.forewarn.registry.source.Beside;
import dev.forewarn.registry.source.ContractBody;
import dev.forewarn.registry.source.Upload;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1")
@Tag(name = "Proposals")
class SubmissionController {
    private final Submissions submissions;
    private final Proposals proposals;
    private final ProposalDesk desk;
    private final Contracts contracts;

    SubmissionController(Submissions submissions, Proposals proposals, ProposalDesk desk, Contracts contracts) {
        this.submissions = submissions;
        this.proposals = proposals;
        this.desk = desk;
        this.contracts = contracts;
    }

    @PostMapping("/contracts/{contract}/checks")
    @ContractBody
    @Operation(summary = "Find out what proposing this would do, and whom it would hurt. Stores nothing.")
    CheckAnswer check(
            Caller caller,
            @PathVariable ContractId contract,
            Upload upload,
            @ParameterObject Beside beside,
            @Valid @ParameterObject Wishes wishes) {
        caller.requireSight(contract);
        return submissions.check(contract, submissions.read(contract, upload, beside), wishes);
    }

    @PostMapping("/contracts/{contract}/proposals")
    @ContractBody
    @ResponseStatus(HttpStatus.CREATED)
    @Operation(summary = "Propose a version. Known content, or an amendment under an open proposal's ref, answers 200.")
    ResponseEntity<ProposalAnswer> propose(
            Caller caller,
            @PathVariable ContractId contract,
            Upload upload,
            @ParameterObject Beside beside,
            @Valid @ParameterObject Wishes wishes) {
        Submissions.Outcome outcome = submit(caller, contract, upload, beside, wishes, null);
        ProposalId id = outcome.proposal();
        return ResponseEntity.status(outcome.created() ? HttpStatus.CREATED : HttpStatus.OK)
                .body(id == null ? ProposalAnswer.ofFirstVersion(contract, outcome.version()) : desk.show(id));
    }

    @PutMapping("/proposals/{proposal}")
    @ContractBody
    @Operation(summary = "Amend a proposal. Only consumers that face something new get a new notice.")
    ProposalAnswer amend(
            Caller caller,
            @PathVariable ProposalId proposal,
            Upload upload,
            @ParameterObject Beside beside,
            @Valid @ParameterObject Wishes wishes) {
        submit(caller, proposals.contractOf(proposal, caller), upload, beside, wishes, proposal);
        return desk.show(proposal);
    }

    private Submissions.Outcome submit(
            Caller caller,
            ContractId contract,
            Upload upload,
            Beside beside,
            Wishes wishes,
            @Nullable ProposalId amending) {
        caller.requireSight(contract);
        caller.requireTeam(contracts.ask(contract, Contract::owner), "propose a change to " + contract);
        return submissions.submit(caller, contract, submissions.read(contract, upload, beside), wishes, amending);
    }
}
