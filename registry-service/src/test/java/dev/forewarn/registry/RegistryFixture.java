package dev.forewarn.registry;

import dev.forewarn.events.ContractEvent.VersionPublished;
import dev.forewarn.events.DeprecationEvent.DeprecationAnnounced;
import dev.forewarn.events.DeprecationEvent.RetirementRequested;
import dev.forewarn.events.EventJson;
import dev.forewarn.events.ReaderEvent.ReaderSeen;
import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.events.id.DeprecationId;
import dev.forewarn.fixture.service.BeanDefinitions;
import dev.forewarn.fixture.testing.ApiUser;
import dev.forewarn.fixture.testing.Doc;
import dev.forewarn.fixture.testing.NoticeGiverFixture;
import dev.forewarn.lifecycle.access.Identity;
import dev.forewarn.platform.access.Authenticator;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The registry in memory, with the migration service's events that its tests are given. */
public abstract class RegistryFixture extends NoticeGiverFixture {
    protected static final DeprecationId DEPRECATION = new DeprecationId("d-1");

    private static final BeanDefinitions BEANS = new BeanDefinitions(RegistryApplication.class, any -> true);

    /** A key of this test is its identity as JSON. */
    private static final Authenticator KEYS =
            (key, team) -> Optional.of(EventJson.MAPPER.readValue(key, Identity.class));

    protected RegistryFixture() {
        super(BEANS, Map.of(Authenticator.class, KEYS));
    }

    /** A reader of v1 was seen with these fields, or unknown ones. The admin stands for no team. */
    protected final void givenReader(ApiUser team, String consumer, String... fields) {
        given(new ReaderSeen(
                ORDERS_ID, new ConsumerId(team.identity().team(), consumer), 1, List.of(fields), fields.length == 0));
    }

    /** @param field none for all of v1 */
    protected final void givenDeprecation(@Nullable String field, Instant sunset) {
        given(new DeprecationAnnounced(ORDERS_ID, DEPRECATION, 1, field, null, now(), sunset, false, null, List.of()));
    }

    /** The migration service's gate has passed, and knew of no consumer. */
    protected final void givenRetirementRequested(@Nullable String field) {
        given(new RetirementRequested(
                ORDERS_ID, DEPRECATION, 1, field, null, List.of(), List.of(), List.of(), false, null));
    }

    protected final List<String> affectedBy(Doc next) {
        return check(next).each("/affected", "consumer");
    }

    /** Each as "consumer majors fields". */
    protected final List<String> subscriptions() {
        return owner.get("/contracts/orders/subscriptions").each("/items", "consumer", "majors", "fields");
    }

    protected final VersionPublished lastVersion() {
        List<VersionPublished> all = published(VersionPublished.class);
        return all.get(all.size() - 1);
    }
}
