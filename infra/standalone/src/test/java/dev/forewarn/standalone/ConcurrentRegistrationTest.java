package dev.forewarn.standalone;

import static dev.forewarn.standalone.TestSite.team;
import static dev.forewarn.standalone.TestSite.unique;
import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.fixture.testing.Doc;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Requests that race on real threads, which no test in memory has. */
class ConcurrentRegistrationTest {
    @Test
    void p12_ofTeamsThatNameAPlaceAtOneMomentOneGetsIt() {
        List<Key> teams = Stream.generate(() -> team("racer")).limit(6).toList();
        String topic = unique("contested");
        ExecutorService threads = Executors.newCachedThreadPool();
        List<CompletableFuture<Integer>> statuses = teams.stream()
                .map(team -> CompletableFuture.supplyAsync(
                        () -> team.upload(
                                        "POST",
                                        "/contracts",
                                        Doc.of(unique("raced"), team.team()).topic(topic))
                                .status(),
                        threads))
                .toList();
        threads.shutdown();

        assertThat(statuses.stream().map(CompletableFuture::join))
                .containsExactlyInAnyOrder(201, 409, 409, 409, 409, 409);
    }
}
