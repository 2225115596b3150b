package dev.forewarn.standalone;

import static dev.forewarn.standalone.TestSite.bean;
import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.events.ServiceName;
import dev.forewarn.lifecycle.EventSourced;
import dev.forewarn.migration.deprecation.Deprecation;
import dev.forewarn.migration.directory.ClaimDirectory;
import dev.forewarn.migration.readership.Readership;
import dev.forewarn.notification.notice.Notice;
import dev.forewarn.platform.decision.Decisions;
import dev.forewarn.platform.log.ChainedStorageEngine;
import dev.forewarn.registry.contract.Contract;
import dev.forewarn.registry.proposal.Proposal;
import dev.forewarn.registry.team.Team;
import java.util.List;
import org.axonframework.eventhandling.DomainEventMessage;
import org.axonframework.eventhandling.GenericDomainEventMessage;
import org.junit.jupiter.api.Test;
import org.springframework.beans.BeanUtils;

/** A real aggregate of each kind must come back from a snapshot with all its state. */
class SnapshotsTest {

    @Test
    void eachKindOfAggregateIsTheSameAfterASnapshot() {
        Orders orders = new Orders();
        Key billing = orders.subscriber("invoices", "customer_id");
        orders.read(TestSite.ADMIN, TestSite.unique("unclaimed"), 1, "total");
        billing.post("/claims", "{'pattern': '%s'}", billing).expect(201);
        String field = orders.deprecate(", 'field': 'country'");
        TestSite.advanceDays(14);
        String proposal = orders.open(orders.renamed(), "");
        String notice = orders.notice(billing);
        orders.answer(billing, "ACKNOWLEDGED");
        orders.owner.post(proposal + "/publish").expect(200);
        orders.answer(billing, "READY");
        String major = orders.contract().at("/majors/0/deprecation");

        assertSurvives(ServiceName.REGISTRY, "team", billing.team(), Team.class);
        assertSurvives(ServiceName.REGISTRY, "contract", orders.id, Contract.class);
        assertSurvives(ServiceName.REGISTRY, "proposal", idIn(proposal), Proposal.class);
        assertSurvives(ServiceName.NOTIFICATION, "notice", idIn(notice), Notice.class);
        assertSurvives(ServiceName.MIGRATION, "directory", "all", ClaimDirectory.class);
        assertSurvives(ServiceName.MIGRATION, "readership", orders.id, Readership.class);
        for (String deprecation : List.of(idIn(field), major)) {
            assertSurvives(ServiceName.MIGRATION, "deprecation", deprecation, Deprecation.class);
        }
    }

    private static <T extends EventSourced> void assertSurvives(
            ServiceName service, String kind, String id, Class<T> type) {
        T live = bean(service, Decisions.class)
                .aggregates(kind, type, () -> BeanUtils.instantiateClass(type))
                .ask(id, aggregate -> aggregate)
                .orElseThrow();
        ChainedStorageEngine storage = bean(service, ChainedStorageEngine.class);
        storage.storeSnapshot(new GenericDomainEventMessage<>(kind, "copy:" + id, 0, live));

        assertThat(storage.readSnapshot("copy:" + id)
                        .map(DomainEventMessage::getPayload)
                        .orElseThrow())
                .usingRecursiveComparison()
                .ignoringFields("scope")
                .ignoringCollectionOrder()
                .isEqualTo(live);
    }

    private static String idIn(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }
}
