package dev.forewarn.console.signin;

import com.nimbusds.oauth2.sdk.id.State;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.nimbusds.openid.connect.sdk.Nonce;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One visit to the identity provider. The browser keeps it meanwhile, so that only that browser can finish it, on any
 * replica.
 *
 * @param next the page to show afterwards
 */
record Attempt(State state, Nonce nonce, CodeVerifier verifier, String next) {
    private static final Pattern KEPT = Pattern.compile("([\\w-]+) ([\\w-]+) ([\\w-]{43,128}) (.*)");

    static Attempt leadingTo(String next) {
        return new Attempt(new State(), new Nonce(), new CodeVerifier(), next);
    }

    static Optional<Attempt> parse(String kept) {
        return Optional.of(KEPT.matcher(kept))
                .filter(Matcher::matches)
                .map(parts -> new Attempt(
                        new State(parts.group(1)),
                        new Nonce(parts.group(2)),
                        new CodeVerifier(parts.group(3)),
                        parts.group(4)));
    }

    String toKeep() {
        return String.join(" ", state.getValue(), nonce.getValue(), verifier.getValue(), next);
    }
}
