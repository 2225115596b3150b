package dev.forewarn.platform.consumer;

import dev.forewarn.events.NoticeEvent;
import dev.forewarn.platform.consumer.StandingFact.DeadlinesExtended;
import dev.forewarn.platform.consumer.StandingFact.NoticesClosed;
import dev.forewarn.platform.consumer.StandingFact.NoticesReaddressed;
import dev.forewarn.platform.consumer.StandingFact.NoticesReopened;
import dev.forewarn.platform.consumer.StandingFact.NoticesRequested;

/** The published form of the facts about notices. A service's own mapper extends it. */
public interface StandingMapper {
    NoticeEvent.NoticesRequested map(NoticesRequested fact);

    NoticeEvent.NoticesClosed map(NoticesClosed fact);

    NoticeEvent.NoticesReopened map(NoticesReopened fact);

    NoticeEvent.NoticesReaddressed map(NoticesReaddressed fact);

    NoticeEvent.DeadlinesExtended map(DeadlinesExtended fact);
}
