package dev.forewarn.notification.health;

import dev.forewarn.events.NoticeKind;
import dev.forewarn.events.Wording;
import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.events.id.TeamId;
import dev.forewarn.notification.incident.Feed;
import dev.forewarn.notification.notice.NoticeContent;
import dev.forewarn.notification.notice.NoticeSeverity;
import dev.forewarn.notification.notice.Notices;
import java.util.List;
import org.springframework.stereotype.Component;

/** Sends a feed's owner and consumers one digest of each day's errors, which are not urgent enough for an alert. */
@Component
record DailyErrorDigests(Notices notices) {

    void send(Feed feed, FeedCounts.Day day, TeamId owner, List<ConsumerId> affected) {
        String title = "Daily digest: %s had %s in %s on %s%s"
                .formatted(
                        feed,
                        counted(ViolationCount.total(day.errors()), "error"),
                        counted(day.records(), "record"),
                        day.day(),
                        ViolationCount.listed(day.errors()));
        NoticeContent content = NoticeContent.of(NoticeKind.INFO, feed.contract(), null, title);
        List<Object> occasion = List.of("digest", feed, day.day());
        notices.decideEach(
                List.of(owner), team -> notices.tell(occasion, team, null, content.at(NoticeSeverity.WARNING)));
        notices.decideEach(affected, consumer -> notices.tellConsumer(occasion, consumer, content));
    }

    private static String counted(long count, String noun) {
        return Wording.number(count) + " " + noun + (count == 1 ? "" : "s");
    }
}
