package dev.forewarn.platform.log;

import dev.forewarn.events.EventJson;
import dev.forewarn.events.id.TeamId;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** What a commit stores. The format's version lets a later release tell this shape from its own. */
record CommitBody(int format, List<Entry> events, @Nullable Receipt receipt) {
    static final int FORMAT = 1;

    /** @param stream the aggregate that the event belongs to */
    record Entry(
            String id,
            String stream,
            long sequence,
            String type,
            Instant at,
            String actor,
            @Nullable TeamId team,
            JsonNode data,
            @Nullable String correlation) {}

    static CommitBody of(Commit commit) {
        CommitBody body = EventJson.MAPPER.readValue(commit.body(), CommitBody.class);
        if (body.format() > FORMAT) {
            throw new IllegalStateException(
                    "Commit %d has format %d, and this release reads up to %d. Run a newer Forewarn."
                            .formatted(commit.number(), body.format(), FORMAT));
        }
        return body;
    }
}
