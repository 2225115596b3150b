package dev.forewarn.console.frame;

import static java.util.Objects.requireNonNullElse;

import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.time.Duration;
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
 * What the browser keeps: the key, and a random value from which the forms' token is made. Both are cookies that scripts
 * cannot read, so any replica serves any request and the console stores nothing.
 */
public final class Session {
    private static final String KEY = "forewarn_key";
    private static final String NONCE = "forewarn_nonce";
    private static final Duration LIFETIME = Duration.ofHours(12);
    private static final Pattern KEY_SHAPE = Pattern.compile("[!-~]{1,1000}");
    private static final Pattern ENCODED = Pattern.compile("(?:[0-9a-f]{2}){1,1000}");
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

    public void begin(String key) {
        set(KEY, key.getBytes(StandardCharsets.US_ASCII), LIFETIME);
    }

    public void end() {
        set(KEY, new byte[0], Duration.ZERO);
    }

    Optional<String> key() {
        return cookie(KEY)
                .map(key -> new String(key, StandardCharsets.US_ASCII))
                .filter(Session::couldBeKey);
    }

    /** Another site can neither read it nor, without the key, make it. */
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
        set(NONCE, fresh, Duration.ofDays(365));
        return fresh;
    }

    private Optional<byte[]> cookie(String name) {
        return Optional.ofNullable(WebUtils.getCookie(request, name))
                .map(Cookie::getValue)
                .filter(ENCODED.asMatchPredicate())
                .map(HexFormat.of()::parseHex);
    }

    /** Lax, because the link in a mail must open signed in. */
    private void set(String name, byte[] value, Duration lifetime) {
        ResponseCookie cookie = ResponseCookie.from(name, HexFormat.of().formatHex(value))
                .path("/ui")
                .httpOnly(true)
                .sameSite("Lax")
                .secure(request.isSecure() || "https".equalsIgnoreCase(request.getHeader("X-Forwarded-Proto")))
                .maxAge(lifetime)
                .build();
        response.addHeader(HttpHeaders.SET_COOKIE, cookie.toString());
    }
}
