package dev.forewarn.standalone.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.standalone.Promising;
import dev.forewarn.standalone.TestSite;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HealthCommandsTest {

    @Test
    void aJobReportsItsLoadAndOthersSeeHowTheDataIsDoing(@TempDir Path folder) {
        Promising feed = new Promising("latency: 1 hour", "availability: 99%", "volume: at most 5000 per day");
        Terminal job = new Terminal(feed.owner, folder);
        assertThat(job.run("health %", feed.id).exits(1).out()).contains("is not monitored", "no older than 1 hour");
        assertThat(job.run("observe %", feed.id).exits(2).err()).contains("--records");

        assertThat(job.ok("observe % --records 1200 --run a", feed.id)).contains("Reported.", "v1 is healthy");
        assertThat(job.ok("observe % --records 1200 --run a", feed.id)).contains("reported before");
        assertThat(job.ok("health %", feed.id)).contains("1,200 in this period");

        TestSite.advance(Duration.ofMinutes(80));
        assertThat(job.run("health %", feed.id).exits(1).out())
                .contains("is failing", "STALE: newest data", "MISSED: 75%, stale for 20 minutes of 1 hour 20 minutes");
        assertThat(job.ok("health")).containsPattern(feed.id + " +failing +1");
        assertThat(job.ok("incidents %", feed.id)).contains("freshness", "still open");

        job.ok("observe % --stop", feed.id);
        assertThat(job.ok("incidents %", feed.id)).contains("No incident is open.");
        assertThat(job.json("incidents % --all", feed.id).at("/items/0/duration"))
                .isEqualTo("PT20M");
    }
}
