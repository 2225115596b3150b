package dev.forewarn.registry.contract;

import dev.forewarn.lifecycle.consumer.Use;
import dev.forewarn.model.FieldNames;
import dev.forewarn.model.FieldPath;
import dev.forewarn.registry.source.SourceStore;
import java.util.List;

/** R10: a consumer that had no notice of a field's end, and comes to use it after its retirement, is alerted once. */
record RetiredFieldAlertPolicy(SourceStore sources) {
    void alertUsers(Contract contract) {
        for (Major major : contract.majors()) {
            if (major.live() && !major.retiredFields().isEmpty()) {
                alertUsers(contract, major);
            }
        }
    }

    private void alertUsers(Contract contract, Major major) {
        FieldNames names = sources.content(major.latest().source()).fieldNames();
        List<Use> remaining = contract.roster().remaining(major.number());
        for (ContractFact.FieldRetired retired : major.retiredFields().values()) {
            if (names.knows(retired.field())) {
                FieldPath field = FieldPath.parse(retired.field());
                contract.alertUsersOf(
                        retired,
                        Use.consumers(remaining.stream()
                                .filter(use -> names.reachOf(use.fields()).test(field))
                                .toList()));
            }
        }
    }
}
