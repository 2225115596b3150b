package dev.forewarn.lifecycle.notice;

import dev.forewarn.events.Finding;
import dev.forewarn.events.Rollout;
import dev.forewarn.events.id.NoticeId;
import dev.forewarn.events.id.Sha256;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What each notice has told its consumer. An answer, or a deadline that passes, counts only for that. */
final class NoticeContents {
    private static final String IN_PLACE = "in place";

    private final HashMap<NoticeId, Set<String>> byNotice = new HashMap<>();

    /** @param faced positions in {@code findings} */
    void note(NoticeId notice, @Nullable Rollout rollout, List<Finding> findings, List<Integer> faced) {
        byNotice.put(notice, news(rollout, findings, faced));
    }

    void forget(NoticeId notice) {
        byNotice.remove(notice);
    }

    boolean covers(NoticeId notice, @Nullable Rollout rollout, List<Finding> findings, List<Integer> faced) {
        Set<String> known = byNotice.get(notice);
        return known != null && known.containsAll(news(rollout, findings, faced));
    }

    /** A rollout in place is news of its own, and a parallel one is not. */
    private static Set<String> news(@Nullable Rollout rollout, List<Finding> findings, List<Integer> faced) {
        Set<String> news = new HashSet<>();
        faced.forEach(index -> news.add(hashOf(findings.get(index))));
        if (rollout == Rollout.IN_PLACE) {
            news.add(IN_PLACE);
        }
        return news;
    }

    private static String hashOf(Finding finding) {
        return Sha256.of(finding.shortened().change().toString()).substring(0, 12);
    }
}
