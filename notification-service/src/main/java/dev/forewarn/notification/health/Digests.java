package dev.forewarn.notification.health;

import dev.forewarn.events.NoticeKind;
import dev.forewarn.events.Wording;
import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.events.id.TeamId;
import dev.forewarn.notification.incident.Feed;
import dev.forewarn.notification.notice.Letter;
import dev.forewarn.notification.notice.Notices;
import dev.forewarn.notification.notice.Severity;
import java.util.List;
import org.springframework.stereotype.Component;

/** Tells of a day's errors, once the day is over. They are no reason to wake anyone. */
@Component
class Digests {

    private final Notices notices;

    Digests(Notices notices) {
        this.notices = notices;
    }

    void send(Feed feed, Ledger.Day day, TeamId owner, List<ConsumerId> affected) {
        String title = "Daily digest: %s had %s in %s on %s%s"
                .formatted(
                        feed,
                        counted(Violation.total(day.errors()), "error"),
                        counted(day.records(), "record"),
                        day.day(),
                        Violation.listed(day.errors()));
        Letter letter = Letter.of(NoticeKind.INFO, feed.contract(), null, title);
        List<Object> occasion = List.of("digest", feed, day.day());
        notices.decideEach(List.of(owner), team -> notices.tell(occasion, team, null, letter.at(Severity.WARNING)));
        notices.decideEach(affected, consumer -> notices.tellConsumer(occasion, consumer, letter));
    }

    private static String counted(long count, String noun) {
        return Wording.number(count) + " " + noun + (count == 1 ? "" : "s");
    }
}
