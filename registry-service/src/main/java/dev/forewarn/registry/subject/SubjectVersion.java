package dev.forewarn.registry.subject;

import dev.forewarn.engine.model.Version;
import dev.forewarn.events.id.ContractId;
import dev.forewarn.registry.contract.Contract;
import dev.forewarn.registry.contract.Major;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * One version of a subject.
 *
 * @param content the hash of its schema's content
 * @param editions for each contract whose gate it has passed, the contract's version at the time
 */
public record SubjectVersion(int number, int id, String content, boolean deleted, Map<ContractId, String> editions) {
    Optional<Major> majorOf(Contract contract) {
        return Optional.ofNullable(editions.get(contract.id()))
                .flatMap(edition -> contract.major(Version.parse(edition).major()));
    }

    SubjectVersion softDeleted() {
        return new SubjectVersion(number, id, content, true, editions);
    }

    SubjectVersion under(ContractId contract, String edition) {
        Map<ContractId, String> more = new HashMap<>(editions);
        more.put(contract, edition);
        return new SubjectVersion(number, id, content, deleted, more);
    }
}
