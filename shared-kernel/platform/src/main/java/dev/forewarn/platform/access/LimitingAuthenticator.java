package dev.forewarn.platform.access;

import dev.forewarn.events.Wording;
import dev.forewarn.events.id.TeamId;
import dev.forewarn.lifecycle.Refusal;
import dev.forewarn.lifecycle.access.Identity;
import java.time.Clock;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Wraps another authenticator, and refuses a key that has expired or is over its rate limit. */
public final class LimitingAuthenticator implements Authenticator {
    private final Authenticator known;
    private final Clock clock;
    private final int usualLimit;
    private final RateLimit limit = new RateLimit(System::nanoTime);

    public LimitingAuthenticator(Authenticator known, Clock clock, KeySettings settings) {
        this.known = known;
        this.clock = clock;
        this.usualLimit = settings.requestsPerMinute();
    }

    @Override
    public Optional<Identity> identify(String key, @Nullable TeamId team) {
        Optional<Identity> identity = known.identify(key, team);
        identity.ifPresent(this::admit);
        return identity;
    }

    private void admit(Identity identity) {
        Instant expiresAt = identity.expiresAt();
        if (expiresAt != null && !clock.instant().isBefore(expiresAt)) {
            throw Refusal.unauthenticated(
                    "key-expired",
                    "The key %s expired on %s. Ask your team or an admin for a new one."
                            .formatted(identity.actor(), Wording.of(expiresAt)));
        }
        Integer own = identity.requestsPerMinute();
        int perMinute = own == null ? usualLimit : own;
        if (perMinute > 0) {
            limit.take(identity.actor(), perMinute).ifPresent(wait -> {
                throw Refusal.rateLimited(
                                "%s is over its limit of %d requests a minute. Slow down, or ask an admin for a key with a higher limit."
                                        .formatted(identity.actor(), perMinute),
                                wait)
                        .with("limit", perMinute);
            });
        }
    }
}
