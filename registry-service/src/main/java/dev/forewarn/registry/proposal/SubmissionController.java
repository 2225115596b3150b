package dev.forewarn.registry.proposal;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.forewarn.engine.read.Problem;
import dev.forewarn.events.id.ContractId;
import dev.forewarn.events.id.ProposalId;
import dev.forewarn.lifecycle.access.Caller;
import dev.forewarn.registry.contract.Contract;
import dev.forewarn.registry.contract.Contracts;
import dev.forewarn.registry.contract.LocationWarnings;
import dev.forewarn.registry.source.Candidate;
import dev.forewarn.registry.source.ContractBody;
import dev.forewarn.registry.source.ContractUpload;
import dev.forewarn.registry.source.SuppliedMetadata;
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
    private final ProposalQueries queries;
    private final Contracts contracts;
    private final LocationWarnings warnings;

    SubmissionController(
            Submissions submissions,
            Proposals proposals,
            ProposalQueries queries,
            Contracts contracts,
            LocationWarnings warnings) {
        this.warnings = warnings;
        this.submissions = submissions;
        this.proposals = proposals;
        this.queries = queries;
        this.contracts = contracts;
    }

    /** A proposal, with what there is to say of the file that was sent. */
    record SubmissionResponse(@JsonUnwrapped ProposalResponse proposal, List<Problem> warnings) {}

    @PostMapping("/contracts/{contract}/checks")
    @ContractBody
    @Operation(summary = "Find out what proposing this would do, and whom it would hurt. Stores nothing.")
    CheckResponse check(
            Caller caller,
            @PathVariable ContractId contract,
            ContractUpload upload,
            @ParameterObject SuppliedMetadata metadata,
            @Valid @ParameterObject ProposalOptions options) {
        caller.requireVisible(contract);
        return submissions.check(caller, contract, read(caller, contract, upload, metadata), options);
    }

    @PostMapping("/contracts/{contract}/proposals")
    @ContractBody
    @ResponseStatus(HttpStatus.CREATED)
    @Operation(summary = "Propose a version. Known content, or an amendment under an open proposal's ref, answers 200.")
    ResponseEntity<SubmissionResponse> propose(
            Caller caller,
            @PathVariable ContractId contract,
            ContractUpload upload,
            @ParameterObject SuppliedMetadata metadata,
            @Valid @ParameterObject ProposalOptions options) {
        Candidate candidate = readAsOwner(caller, contract, upload, metadata);
        Submissions.Outcome outcome = submissions.submit(caller, contract, candidate, options, null);
        ProposalId id = outcome.proposal();
        return ResponseEntity.status(outcome.created() ? HttpStatus.CREATED : HttpStatus.OK)
                .body(new SubmissionResponse(
                        id == null ? ProposalResponse.ofFirstVersion(contract, outcome.version()) : queries.show(id),
                        candidate.warnings()));
    }

    @PutMapping("/proposals/{proposal}")
    @ContractBody
    @Operation(summary = "Amend a proposal. Only consumers that face something new get a new notice.")
    SubmissionResponse amend(
            Caller caller,
            @PathVariable ProposalId proposal,
            ContractUpload upload,
            @ParameterObject SuppliedMetadata metadata,
            @Valid @ParameterObject ProposalOptions options) {
        ContractId contract = proposals.contractOf(proposal, caller);
        Candidate candidate = readAsOwner(caller, contract, upload, metadata);
        submissions.submit(caller, contract, candidate, options, proposal);
        return new SubmissionResponse(queries.show(proposal), candidate.warnings());
    }

    private Candidate readAsOwner(
            Caller caller, ContractId contract, ContractUpload upload, SuppliedMetadata metadata) {
        caller.requireVisible(contract);
        caller.requireTeam(contracts.ask(contract, Contract::owner), "propose a change to " + contract);
        return read(caller, contract, upload, metadata);
    }

    private Candidate read(Caller caller, ContractId contract, ContractUpload upload, SuppliedMetadata metadata) {
        return warnings.addedTo(submissions.read(contract, upload, metadata), contract, caller);
    }
}
