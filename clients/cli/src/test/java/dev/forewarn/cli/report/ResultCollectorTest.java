package dev.forewarn.cli.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.forewarn.client.Forewarn;
import dev.forewarn.client.UnreachableException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.util.List;
import org.junit.jupiter.api.Test;

class ResultCollectorTest {
    private static final ResultHeading FILE = ResultHeading.ofFile("a.yaml");

    private final ResultCollector steps = new ResultCollector();

    @Test
    void aServerThatNeverAnsweredEndsTheCommand() {
        assertThatThrownBy(() -> steps.take(FILE, ResultCollectorTest::askAServerThatIsGone))
                .isInstanceOf(UnreachableException.class);
    }

    @Test
    void oneThatGoesAwayAfterEarlierStepsLeavesAReport() {
        steps.noteEarlier(List.of(ContractResult.of(FILE, ResultStatus.PUBLISHED, "is published.", ResultDetail.NONE)));

        assertThat(steps.take(FILE, ResultCollectorTest::askAServerThatIsGone).verdict())
                .isEqualTo(ResultStatus.UNKNOWN);
    }

    private static ContractResult askAServerThatIsGone() {
        int port;
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = socket.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Forewarn.at(URI.create("http://127.0.0.1:" + port), "key").contracts().get("a");
        throw new AssertionError("Something answered");
    }
}
