package dev.forewarn.simulation.interplay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.fixture.service.ApiRequest;
import dev.forewarn.fixture.service.RequestOutcome;
import dev.forewarn.fixture.testing.ApiFixture;
import dev.forewarn.fixture.testing.Doc;
import dev.forewarn.lifecycle.access.Caller;
import dev.forewarn.notification.sender.ChannelSender;
import dev.forewarn.simulation.world.DeploymentMode;
import dev.forewarn.simulation.world.SimulatedMail;
import dev.forewarn.simulation.world.World;
import java.time.Clock;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AutoClose;

/**
 * All three services in memory, for a rule whose point is what they do together. A rule that one service enforces is
 * tested in that service's module. There is no mail server, so a team is reached only when it looks at its inbox.
 */
abstract class ThreeServicesFixture extends ApiFixture {
    private static final int MOST_JOBS = 20_000;

    @AutoClose
    protected final World world;

    ThreeServicesFixture() {
        SimulatedMail mail = new SimulatedMail((notice, team) -> {});
        mail.switchOff();
        world = new World(
                new Random(1),
                DeploymentMode.TOGETHER,
                Map.of(ChannelSender.class, mail, Clock.class, clock),
                (service, commit) -> {});
        world.settle();
    }

    @Override
    protected final Collection<String> routes() {
        return world.routes();
    }

    /** Returns once the messages that it caused are handled, but for those that the test holds back. */
    @Override
    protected final RequestOutcome send(Caller caller, ApiRequest request) {
        RequestOutcome reply = world.send(caller, request);
        assertThat(world.run(MOST_JOBS)).as("the services come to rest").isTrue();
        return reply;
    }

    /** It also ends any outage. */
    @Override
    protected final void advance(Duration by) {
        clock.advance(by);
        world.settle();
    }

    protected final List<String> affectedBy(Doc next) {
        return check(next).each("/affected", "consumer");
    }
}
