package dev.forewarn.notification.audit;

import dev.forewarn.events.id.ContractId;
import dev.forewarn.lifecycle.consumer.Use;
import java.util.List;
import org.springframework.stereotype.Component;

/** Who uses a contract now, as its trail tells. */
@Component
public class ContractAudiences {

    private final AuditTrail trail;

    ContractAudiences(AuditTrail trail) {
        this.trail = trail;
    }

    /** Waits for the other services' news, so never call it inside a decision or a reaction. */
    public List<Use> remaining(ContractId contract, int major) {
        return ContractReplay.rosterAfter(trail.of(contract, null)).remaining(major);
    }
}
