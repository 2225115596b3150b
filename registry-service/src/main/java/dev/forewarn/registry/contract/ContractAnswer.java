package dev.forewarn.registry.contract;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.forewarn.engine.model.DataContract;
import dev.forewarn.events.Terms;
import dev.forewarn.events.id.ContractId;
import dev.forewarn.events.id.DeprecationId;
import dev.forewarn.events.id.ProposalId;
import dev.forewarn.events.id.TeamId;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A contract as the API shows it. Its terms and title are those of the highest major that is not retired.
 *
 * @param warnings where it is not enforced; a list of contracts leaves them out
 */
record ContractAnswer(
        ContractId id,
        TeamId owner,
        @Nullable String title,
        @Nullable String description,
        Terms terms,
        List<MajorAnswer> majors,
        List<ProposalId> openProposals,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable List<String> warnings) {

    record MajorAnswer(
            int major,
            Major.State state,
            String latest,
            List<String> locations,
            @Nullable DeprecationId deprecation,
            @Nullable Instant sunset,
            List<FieldEnding> deprecatedFields) {}

    record FieldEnding(
            String field, Major.State state, @Nullable String replacement, DeprecationId deprecation, Instant sunset) {}

    static ContractAnswer of(Contract contract, DataContract current) {
        return new ContractAnswer(
                contract.id(),
                contract.owner(),
                current.title(),
                current.description(),
                contract.current().terms(),
                contract.majors().stream().map(ContractAnswer::of).toList(),
                contract.openProposals(),
                null);
    }

    List<String> liveLocations() {
        return majors.stream()
                .filter(major -> major.state() != Major.State.RETIRED)
                .flatMap(major -> major.locations().stream())
                .toList();
    }

    ContractAnswer with(List<String> given) {
        return new ContractAnswer(id, owner, title, description, terms, majors, openProposals, given);
    }

    private static MajorAnswer of(Major major) {
        List<FieldEnding> fields = new ArrayList<>();
        major.fieldEndings()
                .forEach((field, ending) -> fields.add(new FieldEnding(
                        field,
                        major.retiredFields().containsKey(field) ? Major.State.RETIRED : Major.State.DEPRECATED,
                        ending.replacement(),
                        ending.deprecation(),
                        ending.timeline().sunset())));
        Ending ending = major.ending();
        return new MajorAnswer(
                major.number(),
                major.state(),
                major.latest().number(),
                major.locations(),
                ending == null ? null : ending.deprecation(),
                ending == null ? null : ending.timeline().sunset(),
                fields);
    }
}
