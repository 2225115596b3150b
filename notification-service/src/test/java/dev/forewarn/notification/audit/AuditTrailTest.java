package dev.forewarn.notification.audit;

import static dev.forewarn.events.Answer.ACKNOWLEDGED;
import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Updates;
import dev.forewarn.fixture.testing.ApiUser;
import dev.forewarn.notification.NotificationFixture;
import dev.forewarn.platform.log.ChainCheck;
import dev.forewarn.platform.log.CommitLog;
import dev.forewarn.platform.log.LogHead;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The history that the three services' events add up to. */
class AuditTrailTest extends NotificationFixture {
    private final ApiUser billing = team("billing");

    @BeforeEach
    void givenTheContract() {
        givenOrders();
    }

    @Test
    void h1_anAnswerIsAnEventWithItsActorTeamTimeAndReason() {
        givenNotice("billing/invoices");

        answer(billing, ACKNOWLEDGED);

        assertThat(audit("type=NoticeAnswered").each("/items", "actor", "team", "at", "reason", "ref"))
                .containsExactly("%s billing %s because null".formatted(billing.id(), now()));
    }

    @Test
    void h2_historyIsFilteredAndAContractIsShownAsItStood() {
        Instant registered = now();
        advanceDays(1);
        givenSubscriber("billing/invoices");

        for (String filter :
                List.of("team=billing", "actor=" + billing.id(), "type=SubscriptionChanged", "from=" + now())) {
            assertThat(audit(filter).each("/items", "type")).as(filter).containsExactly("SubscriptionChanged");
        }
        assertThat(owner.get("/audit/contracts/orders?asOf=" + registered).each("/consumers", "consumer"))
                .isEmpty();
        assertThat(owner.get("/audit/contracts/orders?asOf=" + now()).each("/consumers", "consumer"))
                .containsExactly("invoices");
    }

    @Test
    void h3_anEditAndARemovalAreDetectedAndACheckpointDetectsALogThatWasCutOff() {
        Stream.of("a", "b", "c").forEach(consumer -> givenNotice("billing/" + consumer));
        CommitLog log = bean(CommitLog.class);
        LogHead checkpoint = log.head();
        var commits = bean(MongoDatabase.class).getCollection("commits");
        assertThat(ChainCheck.of(log, checkpoint).fault()).isNull();

        commits.deleteOne(Filters.eq(checkpoint.commit()));
        assertThat(ChainCheck.of(log, null).fault()).isNull();
        assertThat(ChainCheck.of(log, checkpoint).fault()).startsWith("The log ends at commit");

        commits.updateOne(Filters.eq(2L), Updates.set("body", "{}"));
        assertThat(ChainCheck.of(log, null).fault()).isEqualTo("Commit 2 was edited or moved");

        commits.deleteOne(Filters.eq(1L));
        assertThat(ChainCheck.of(log, null).fault()).isEqualTo("Commit 1 is missing");
    }
}
