package dev.forewarn.console.frame;

import static java.util.Objects.requireNonNullElse;

import dev.forewarn.client.Teams;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Pattern;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.ResponseCookie;
import org.springframework.web.util.WebUtils;

/**
 * What the browser keeps: the secret of a session that the API holds, the team that a user has chosen, and a random value
 * from which the forms' token is made. All are cookies that scripts cannot read, so any replica serves any request and the
 * console stores nothing. No key and no token is among them.
 */
public final class Session {
    private static final String KEY = "forewarn_session";
    private static final String TEAM = "forewarn_team";
    private static final String ATTEMPT = "forewarn_attempt";
    private static final String NONCE = "forewarn_nonce";
    private static final Duration TO_SIGN_IN = Duration.ofMinutes(15);
    private static final Duration LONG = Duration.ofDays(365);
    private static final Pattern KEY_SHAPE = Pattern.compile("[!-~]{1,1000}");
    private static final Pattern ENCODED = Pattern.compile("[\\w-]{2,4000}");
    private static final SecureRandom RANDOM = new SecureRandom();

    private final HttpServletRequest request;
    private final HttpServletResponse response;
    private byte @Nullable [] nonce;

    Session(HttpServletRequest request, HttpServletResponse response) {
        this.request = request;
        this.response = response;
    }

    public static boolean couldBeKey(String text) {
        return KEY_SHAPE.matcher(text).matches();
    }

    public void begin(Teams.Session session) {
        setText(KEY, session.key(), session.lifetime());
    }

    public void end() {
        setText(KEY, "", Duration.ZERO);
    }

    /** The session's secret, which the API takes as it takes a key. */
    public Optional<String> key() {
        return text(KEY).filter(Session::couldBeKey);
    }

    /** @param team none for what the user acts as by default */
    public void actFor(@Nullable String team) {
        setText(TEAM, requireNonNullElse(team, ""), team == null ? Duration.ZERO : LONG);
    }

    Optional<String> team() {
        return text(TEAM).filter(Session::couldBeKey);
    }

    /** Keeps what a sign-in needs when the browser comes back from the identity provider. */
    public void keepAttempt(String attempt) {
        setText(ATTEMPT, attempt, TO_SIGN_IN);
    }

    /** It is good for one use. */
    public Optional<String> takeAttempt() {
        setText(ATTEMPT, "", Duration.ZERO);
        return text(ATTEMPT);
    }

    /** Another site can neither read it nor, without the session's secret, make it. */
    String token() {
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(nonce(), mac.getAlgorithm()));
            return HexFormat.of().formatHex(mac.doFinal(key().orElse("").getBytes(StandardCharsets.US_ASCII)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Whether the request comes from a form that the console gave to this browser. */
    boolean sentOwnForm() {
        String origin = requireNonNullElse(request.getHeader("Sec-Fetch-Site"), "same-origin");
        String sent = requireNonNullElse(request.getParameter("token"), "");
        return origin.equals("same-origin")
                && MessageDigest.isEqual(
                        token().getBytes(StandardCharsets.UTF_8), sent.getBytes(StandardCharsets.UTF_8));
    }

    private byte[] nonce() {
        if (nonce == null) {
            nonce = cookie(NONCE).orElseGet(this::newNonce);
        }
        return nonce;
    }

    private byte[] newNonce() {
        byte[] fresh = new byte[32];
        RANDOM.nextBytes(fresh);
        set(NONCE, fresh, LONG);
        return fresh;
    }

    private Optional<String> text(String name) {
        return cookie(name).map(bytes -> new String(bytes, StandardCharsets.UTF_8));
    }

    private void setText(String name, String text, Duration lifetime) {
        set(name, text.getBytes(StandardCharsets.UTF_8), lifetime);
    }

    private Optional<byte[]> cookie(String name) {
        return Optional.ofNullable(WebUtils.getCookie(request, name))
                .map(Cookie::getValue)
                .filter(value -> ENCODED.matcher(value).matches() && value.length() % 4 != 1)
                .map(Base64.getUrlDecoder()::decode);
    }

    /** Whether the browser came over HTTPS, which a proxy may have ended. */
    public boolean secure() {
        return request.isSecure() || "https".equalsIgnoreCase(request.getHeader("X-Forwarded-Proto"));
    }

    /** Lax, because the link in a mail must open signed in. */
    private void set(String name, byte[] value, Duration lifetime) {
        ResponseCookie cookie = ResponseCookie.from(
                        name, Base64.getUrlEncoder().withoutPadding().encodeToString(value))
                .path("/ui")
                .httpOnly(true)
                .sameSite("Lax")
                .secure(secure())
                .maxAge(lifetime)
                .build();
        response.addHeader(HttpHeaders.SET_COOKIE, cookie.toString());
    }
}
