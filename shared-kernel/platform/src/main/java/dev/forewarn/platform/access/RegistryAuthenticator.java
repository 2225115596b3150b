package dev.forewarn.platform.access;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.forewarn.events.EventJson;
import dev.forewarn.events.id.Sha256;
import dev.forewarn.platform.decision.Refusal;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletionException;

/** Asks the registry, which alone holds the keys' hashes. A revoked key stops here within five seconds. */
public final class RegistryAuthenticator implements Authenticator {
    private static final Duration TRUSTED_FOR = Duration.ofSeconds(4);
    private static final Duration TIMEOUT = Duration.ofSeconds(3);

    private final URI whoami;
    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(TIMEOUT)
            .build();
    private final Cache<String, Known> known = Caffeine.newBuilder()
            .maximumSize(10_000)
            .expireAfterWrite(TRUSTED_FOR)
            .build();

    /** The time counts from the question, so a slow answer is not trusted for longer. */
    private record Known(Identity identity, Instant askedAt) {}

    public RegistryAuthenticator(URI registry) {
        whoami = URI.create(registry.toString().replaceFirst("/+$", "") + "/api/v1/whoami");
    }

    @Override
    public Optional<Identity> identify(String key) {
        String hash = Sha256.of(key);
        Instant now = Instant.now();
        Known cached = known.getIfPresent(hash);
        if (cached != null && cached.askedAt().plus(TRUSTED_FOR).isAfter(now)) {
            return Optional.of(cached.identity());
        }
        Optional<Identity> identity = ask(key);
        // What an external team may see changes with each subscription.
        identity.filter(found -> found.contracts() == null).ifPresent(found -> known.put(hash, new Known(found, now)));
        return identity;
    }

    private Optional<Identity> ask(String key) {
        HttpRequest request = HttpRequest.newBuilder(whoami)
                .header("Authorization", "Bearer " + key)
                .timeout(TIMEOUT)
                .build();
        try {
            HttpResponse<String> answer = http.sendAsync(request, HttpResponse.BodyHandlers.ofString())
                    .join();
            return switch (answer.statusCode()) {
                case 200 -> Optional.of(EventJson.MAPPER.readValue(answer.body(), Identity.class));
                case 401 -> Optional.empty();
                default -> throw registryAway("it answered " + answer.statusCode());
            };
        } catch (CompletionException e) {
            throw registryAway("it did not answer");
        }
    }

    private static Refusal registryAway(String how) {
        return Refusal.unavailable(
                "registry-unavailable", "The registry checks keys, and %s. Try again.".formatted(how));
    }
}
