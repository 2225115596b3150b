package dev.forewarn.notification.audit;

import dev.forewarn.events.id.ContractId;
import dev.forewarn.lifecycle.consumer.Use;
import java.util.List;
import org.springframework.stereotype.Component;

/** Finds who uses a contract now, by replaying its audit trail. */
@Component
public class ContractAudiences {

    private final AuditTrail trail;

    ContractAudiences(AuditTrail trail) {
        this.trail = trail;
    }

    /** This waits for the other services' events, so never call it inside a decision or an event handler. */
    public List<Use> remaining(ContractId contract, int major) {
        return ContractReplay.rosterAfter(trail.of(contract, null)).remaining(major);
    }
}
