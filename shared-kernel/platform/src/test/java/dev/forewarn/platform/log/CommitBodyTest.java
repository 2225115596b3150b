package dev.forewarn.platform.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.forewarn.events.EventJson;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CommitBodyTest {
    @Test
    void aCommitThatIsTooLargeForADocumentIsCompressedAndReadWhole() {
        CommitBody body = bodyOf(40_000, "x".repeat(400));

        String text = body.text();

        assertThat(text.length()).isLessThan(12 * 1024 * 1024);
        assertThat(CommitBody.of(Commit.after(LogHead.EMPTY, 40_000, List.of(), text)))
                .isEqualTo(body);
    }

    @Test
    void aSingleEventThatNoMessageCouldCarryIsRefused() {
        assertThatThrownBy(bodyOf(1, "x".repeat(13 * 1024 * 1024))::text).isInstanceOf(CommitTooLargeException.class);
    }

    private static CommitBody bodyOf(int events, String data) {
        return new CommitBody(
                CommitBody.FORMAT,
                IntStream.range(0, events)
                        .mapToObj(number -> new CommitBody.Entry(
                                "e-" + number,
                                "orders",
                                number,
                                "Seen",
                                Instant.EPOCH,
                                "admin",
                                null,
                                EventJson.MAPPER.valueToTree(data),
                                null))
                        .toList(),
                null);
    }
}
