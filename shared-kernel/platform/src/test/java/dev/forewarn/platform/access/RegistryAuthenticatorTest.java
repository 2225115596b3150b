package dev.forewarn.platform.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.forewarn.lifecycle.Refusal;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;

class RegistryAuthenticatorTest {

    @Test
    void anIssuerThatIsAwayIsNotBlamedOnTheRegistry() throws IOException {
        assertRefusal("{\"code\":\"issuer-unavailable\",\"detail\":\"No keys.\"}", "issuer-unavailable", "No keys.");
    }

    @Test
    void anyOtherFailureIsTheRegistrys() throws IOException {
        assertRefusal("{\"code\":\"database-unavailable\"}", "registry-unavailable", "it answered 503");
        assertRefusal("<h1>Service Unavailable</h1>", "registry-unavailable", "it answered 503");
    }

    private static void assertRefusal(String bodyOf503, String code, String detail) throws IOException {
        HttpServer registry = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        registry.createContext("/api/v1/whoami", exchange -> {
            try (exchange) {
                byte[] body = bodyOf503.getBytes(StandardCharsets.UTF_8);
                exchange.sendResponseHeaders(503, body.length);
                exchange.getResponseBody().write(body);
            }
        });
        registry.start();
        try {
            Authenticator apart = new RegistryAuthenticator(
                    URI.create("http://127.0.0.1:" + registry.getAddress().getPort()));
            assertThatThrownBy(() -> apart.identify("a-token")).isInstanceOfSatisfying(Refusal.class, refusal -> {
                assertThat(refusal.kind()).isEqualTo(Refusal.Kind.UNAVAILABLE);
                assertThat(refusal.code()).isEqualTo(code);
                assertThat(refusal.detail()).contains(detail);
            });
        } finally {
            registry.stop(0);
        }
    }
}
