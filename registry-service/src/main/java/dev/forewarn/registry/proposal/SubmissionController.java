package dev.forewarn.registry.proposal;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.forewarn.engine.read.Problem;
import dev.forewarn.events.id.ContractId;
import dev.forewarn.events.id.ProposalId;
import dev.forewarn.platform.access.Caller;
import dev.forewarn.registry.contract.Contract;
import dev.forewarn.registry.contract.Contracts;
import dev.forewarn.registry.contract.LocationWarnings;
import dev.forewarn.registry.source.Beside;
import dev.forewarn.registry.source.Candidate;
import dev.forewarn.registry.source.ContractBody;
import dev.forewarn.registry.source.Upload;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import java.util.List;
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
    private final LocationWarnings warnings;

    SubmissionController(
            Submissions submissions,
            Proposals proposals,
            ProposalDesk desk,
            Contracts contracts,
            LocationWarnings warnings) {
        this.warnings = warnings;
        this.submissions = submissions;
        this.proposals = proposals;
        this.desk = desk;
        this.contracts = contracts;
    }

    /** A proposal, with what there is to say of the file that was sent. */
    record SubmissionAnswer(@JsonUnwrapped ProposalAnswer proposal, List<Problem> warnings) {}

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
        return submissions.check(caller, contract, read(caller, contract, upload, beside), wishes);
    }

    @PostMapping("/contracts/{contract}/proposals")
    @ContractBody
    @ResponseStatus(HttpStatus.CREATED)
    @Operation(summary = "Propose a version. Known content, or an amendment under an open proposal's ref, answers 200.")
    ResponseEntity<SubmissionAnswer> propose(
            Caller caller,
            @PathVariable ContractId contract,
            Upload upload,
            @ParameterObject Beside beside,
            @Valid @ParameterObject Wishes wishes) {
        Candidate candidate = readAsOwner(caller, contract, upload, beside);
        Submissions.Outcome outcome = submissions.submit(caller, contract, candidate, wishes, null);
        ProposalId id = outcome.proposal();
        return ResponseEntity.status(outcome.created() ? HttpStatus.CREATED : HttpStatus.OK)
                .body(new SubmissionAnswer(
                        id == null ? ProposalAnswer.ofFirstVersion(contract, outcome.version()) : desk.show(id),
                        candidate.warnings()));
    }

    @PutMapping("/proposals/{proposal}")
    @ContractBody
    @Operation(summary = "Amend a proposal. Only consumers that face something new get a new notice.")
    SubmissionAnswer amend(
            Caller caller,
            @PathVariable ProposalId proposal,
            Upload upload,
            @ParameterObject Beside beside,
            @Valid @ParameterObject Wishes wishes) {
        ContractId contract = proposals.contractOf(proposal, caller);
        Candidate candidate = readAsOwner(caller, contract, upload, beside);
        submissions.submit(caller, contract, candidate, wishes, proposal);
        return new SubmissionAnswer(desk.show(proposal), candidate.warnings());
    }

    private Candidate readAsOwner(Caller caller, ContractId contract, Upload upload, Beside beside) {
        caller.requireSight(contract);
        caller.requireTeam(contracts.ask(contract, Contract::owner), "propose a change to " + contract);
        return read(caller, contract, upload, beside);
    }

    private Candidate read(Caller caller, ContractId contract, Upload upload, Beside beside) {
        return warnings.addedTo(submissions.read(contract, upload, beside), contract, caller);
    }
}
