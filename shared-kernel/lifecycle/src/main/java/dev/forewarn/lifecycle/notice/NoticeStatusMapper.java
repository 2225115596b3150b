package dev.forewarn.lifecycle.notice;

import dev.forewarn.events.NoticeEvent;
import dev.forewarn.lifecycle.notice.NoticeStatusFact.DeadlinesExtended;
import dev.forewarn.lifecycle.notice.NoticeStatusFact.NoticesClosed;
import dev.forewarn.lifecycle.notice.NoticeStatusFact.NoticesReaddressed;
import dev.forewarn.lifecycle.notice.NoticeStatusFact.NoticesReopened;
import dev.forewarn.lifecycle.notice.NoticeStatusFact.NoticesRequested;

/** The published form of the facts about notices. A service's own mapper extends it. */
public interface NoticeStatusMapper {
    NoticeEvent.NoticesRequested map(NoticesRequested fact);

    NoticeEvent.NoticesClosed map(NoticesClosed fact);

    NoticeEvent.NoticesReopened map(NoticesReopened fact);

    NoticeEvent.NoticesReaddressed map(NoticesReaddressed fact);

    NoticeEvent.DeadlinesExtended map(DeadlinesExtended fact);
}
