package dev.forewarn.notification.sender;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A channel's address and credentials. They are stored only encrypted.
 *
 * @param target a mail address, a URL or an integration key
 * @param secrets what a webhook is signed with, the newest first
 */
public record Endpoint(String target, List<Secret> secrets) {
    private static final Duration OVERLAP = Duration.ofDays(1);

    /** @param until when a replaced secret stops signing; null for the current one */
    public record Secret(String value, @Nullable Instant until) {
        @Override
        public String toString() {
            return "Secret[hidden]";
        }
    }

    public static Endpoint at(String target) {
        return new Endpoint(target, List.of());
    }

    public Endpoint movedTo(String other) {
        return new Endpoint(other, secrets);
    }

    /** Sets a new secret. The previous one goes on signing for a day, so that the receiver can change over. */
    public Endpoint signedWith(String secret, Instant now) {
        if (secrets.isEmpty()) {
            return new Endpoint(target, List.of(new Secret(secret, null)));
        }
        String present = secrets.get(0).value();
        return present.equals(secret)
                ? this
                : new Endpoint(target, List.of(new Secret(secret, null), new Secret(present, now.plus(OVERLAP))));
    }

    List<String> secretsAt(Instant now) {
        return secrets.stream()
                .filter(secret -> secret.until() == null || now.isBefore(secret.until()))
                .map(Secret::value)
                .toList();
    }

    @Override
    public String toString() {
        return "Endpoint[hidden]";
    }
}
