package dev.forewarn.registry.contract;

import static java.util.Objects.requireNonNullElse;

import dev.forewarn.engine.change.ComparisonOptions;
import dev.forewarn.engine.change.ContractComparer;
import dev.forewarn.engine.model.DataContract;
import dev.forewarn.engine.model.Version;
import dev.forewarn.engine.model.VersionStep;
import dev.forewarn.engine.read.Problem;
import dev.forewarn.events.id.ContractId;
import dev.forewarn.events.id.TeamId;
import dev.forewarn.lifecycle.Refusal;
import dev.forewarn.lifecycle.access.Caller;
import dev.forewarn.platform.decision.Decisions;
import dev.forewarn.registry.contract.ContractChanges.Waiting;
import dev.forewarn.registry.source.Candidate;
import dev.forewarn.registry.source.ContractUpload;
import dev.forewarn.registry.source.SourceStore;
import dev.forewarn.registry.source.SuppliedMetadata;
import dev.forewarn.registry.team.Teams;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Takes a contract's first version. */
@Component
class Registration {
    private static final Version FIRST = new Version(1, 0, 0);

    private final ContractChanges changes;
    private final SourceStore sources;
    private final Teams teams;
    private final AdmissionPolicy admission;
    private final TermsSettings policy;
    private final Decisions decisions;
    private final PublicationListener listener;
    private final LocationOwnerPolicy owners;
    private final LocationWarnings warnings;

    Registration(
            ContractChanges changes,
            SourceStore sources,
            Teams teams,
            AdmissionPolicy admission,
            TermsSettings policy,
            Decisions decisions,
            PublicationListener listener,
            LocationOwnerPolicy owners,
            LocationWarnings warnings) {
        this.owners = owners;
        this.warnings = warnings;
        this.listener = listener;
        this.changes = changes;
        this.sources = sources;
        this.teams = teams;
        this.admission = admission;
        this.policy = policy;
        this.decisions = decisions;
    }

    /** @param created false where the same content was there already */
    record Registered(ContractId id, String version, TeamId owner, boolean created, List<Problem> warnings) {}

    Registered register(Caller caller, ContractUpload upload, SuppliedMetadata metadata) {
        caller.requireWriting();
        Candidate read = sources.read(upload, metadata.supplied(), null);
        DataContract model = read.model();
        if (model.id() == null) {
            throw Refusal.invalid(
                    "id-missing", "The file gives the contract no id. Add one, or send it with ?id=NAME.");
        }
        ContractId id = ContractId.named(model.id());
        Version version = requireNonNullElse(model.version(), FIRST);
        String named = metadata.owner() != null ? metadata.owner() : model.owner();
        TeamId owner = named != null ? TeamId.named(named) : caller.team();
        if (owner == null) {
            throw Refusal.invalid("owner-missing", "The file names no owner. Add one, or send it with ?owner=TEAM.");
        }
        Candidate candidate = warnings.addedTo(read, id, owner, model.locations(), caller);
        // A read that matches another contract at the same place does not wait to hear of this one.
        Waiting waiting = owners.neighbours(id, model.locations()).isEmpty() ? Waiting.NONE : Waiting.CATCH_UP;
        return changes.create(caller.actor(), id, waiting, Registered.class, contract -> {
            if (contract.exists()) {
                return again(contract, caller, version, candidate);
            }
            teams.requireRegistered(owner);
            caller.requireTeam(owner, "register a contract that it owns");
            admission.refusalOf(contract, model).ifPresent(refusal -> {
                throw refusal;
            });
            contract.register(id, owner);
            owners.refusalFor(caller, contract, model).ifPresent(refusal -> {
                // There is no contract yet in whose log the refusal could stand.
                throw Refusal.conflict(refusal.code(), refusal.detail());
            });
            sources.keep(candidate);
            owners.note(contract, model);
            contract.publish(
                    new NewVersion(
                            version,
                            candidate.content(),
                            policy.termsOf(model),
                            List.of(),
                            null,
                            null,
                            null,
                            null,
                            List.of()),
                    decisions.now());
            listener.published(contract, contract.highest());
            return new Registered(id, version.toString(), owner, true, candidate.warnings());
        });
    }

    private Registered again(Contract contract, Caller caller, Version version, Candidate candidate) {
        caller.requireTeam(contract.owner(), "change " + contract.id());
        Major major = BaselinePolicy.baselineOf(contract, version);
        Optional<PublishedVersion> edition = major.version(version);
        if (edition.isPresent() && sources.content(edition.get().source()).sameAs(candidate.content())) {
            return new Registered(contract.id(), version.toString(), contract.owner(), false, candidate.warnings());
        }
        VersionStep step = ContractComparer.compareWithMajors(
                        sources.models(BaselinePolicy.promisesOf(contract, major)),
                        candidate.model(),
                        new ComparisonOptions(policy.defaults(), false))
                .step();
        Version next = contract.nextVersion(major, step);
        throw Refusal.conflict(
                        "contract-exists",
                        "%s is registered already. Propose this as version %s with POST /api/v1/contracts/%s/proposals."
                                .formatted(contract.id(), next, contract.id()))
                .with("nextVersion", next.toString());
    }
}
