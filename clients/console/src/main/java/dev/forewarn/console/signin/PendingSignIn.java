package dev.forewarn.console.signin;

import com.nimbusds.oauth2.sdk.id.State;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.nimbusds.openid.connect.sdk.Nonce;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A single sign-on that has begun and not yet finished. It is kept in a cookie, so that only the browser that began
 * it can finish it, on any replica.
 *
 * @param next the page to show afterwards
 */
record PendingSignIn(State state, Nonce nonce, CodeVerifier verifier, String next) {
    private static final Pattern COOKIE_VALUE = Pattern.compile("([\\w-]+) ([\\w-]+) ([\\w-]{43,128}) (.*)");

    static PendingSignIn returningTo(String next) {
        return new PendingSignIn(new State(), new Nonce(), new CodeVerifier(), next);
    }

    static Optional<PendingSignIn> parse(String cookieValue) {
        return Optional.of(COOKIE_VALUE.matcher(cookieValue))
                .filter(Matcher::matches)
                .map(parts -> new PendingSignIn(
                        new State(parts.group(1)),
                        new Nonce(parts.group(2)),
                        new CodeVerifier(parts.group(3)),
                        parts.group(4)));
    }

    String toCookieValue() {
        return String.join(" ", state.getValue(), nonce.getValue(), verifier.getValue(), next);
    }
}
