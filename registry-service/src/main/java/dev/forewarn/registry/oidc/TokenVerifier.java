package dev.forewarn.registry.oidc;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.KeySourceException;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.proc.DefaultJOSEObjectTypeVerifier;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.proc.DefaultJWTProcessor;
import dev.forewarn.lifecycle.Refusal;
import dev.forewarn.platform.access.Authenticator;
import dev.forewarn.platform.host.RealTime;
import java.text.ParseException;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Checks the identity provider's tokens: access tokens that are JWTs, and ID tokens. */
@Component
public class TokenVerifier {
    /** How far the issuer's clock may be from ours. */
    private static final Duration SKEW = Duration.ofMinutes(1);

    private static final Pattern SHAPE = Pattern.compile("eyJ[\\w-]*\\.[\\w-]+\\.[\\w-]*");
    private static final Pattern NAME = Pattern.compile("[^\\p{C}\\p{Zl}\\p{Zp}]{1,255}");

    private final OidcSettings settings;
    private final DefaultJWTProcessor<SecurityContext> signatures = new DefaultJWTProcessor<>();

    /** @param until when the token expires, in real time */
    public record Verified(SignedInUser user, Instant until) {}

    TokenVerifier(OidcSettings settings) {
        this.settings = settings;
        Set<JWSAlgorithm> algorithms = new HashSet<>(JWSAlgorithm.Family.RSA);
        algorithms.addAll(JWSAlgorithm.Family.EC);
        signatures.setJWSKeySelector(new JWSVerificationKeySelector<>(algorithms, new IssuerKeys(settings.issuer())));
        signatures.setJWSTypeVerifier(new DefaultJOSEObjectTypeVerifier<>(
                JOSEObjectType.JWT, new JOSEObjectType("at+jwt"), new JOSEObjectType("application/at+jwt"), null));
        // The claims are checked below, where a refusal can say which setting is concerned.
        signatures.setJWTClaimsSetVerifier(null);
    }

    public static boolean looksLikeOne(String bearer) {
        return SHAPE.matcher(bearer).matches();
    }

    public Verified verify(String token) {
        JWTClaimsSet claims = signed(token);
        if (!settings.issuer().equals(claims.getIssuer())) {
            throw invalid("is from another issuer than " + settings.issuer());
        }
        if (claims.getAudience().stream().noneMatch(audience -> audience != null && settings.accepts(audience))) {
            throw invalid(
                    "is for another application: its aud is neither forewarn.oidc.client-id nor in forewarn.oidc.audiences");
        }
        Instant until = time(claims.getExpirationTime())
                .orElseThrow(() -> invalid("has no exp"))
                .plus(SKEW);
        // The issuer uses real time, whatever a demo's clock says.
        Instant now = RealTime.now();
        if (!now.isBefore(until)) {
            throw Refusal.unauthenticated(
                    "token-expired", "This token has expired. Get a new one from your identity provider.");
        }
        if (time(claims.getNotBeforeTime()).filter(now.plus(SKEW)::isBefore).isPresent()) {
            throw invalid("is not valid yet");
        }
        return new Verified(new SignedInUser(nameIn(claims), groupsIn(claims)), until);
    }

    private JWTClaimsSet signed(String token) {
        if (settings.issuer().isEmpty()) {
            throw invalid("cannot be used here, as forewarn.oidc.issuer is not set. Send an API key");
        }
        try {
            return signatures.process(token, null);
        } catch (KeySourceException e) {
            throw Refusal.unavailable(
                    Authenticator.ISSUER_UNAVAILABLE,
                    "The identity provider's signing keys cannot be had, and the server's log says why. Try again, or send an API key.");
        } catch (ParseException | BadJOSEException | JOSEException e) {
            throw invalid("is no ID token or access token that %s has signed".formatted(settings.issuer()));
        }
    }

    /** Falls back to {@code sub}: a machine's token has no name, and anyone could have typed an unverified address. */
    private String nameIn(JWTClaimsSet claims) {
        boolean unverified = settings.nameClaim().equals("email")
                && String.valueOf(claims.getClaim("email_verified")).equals("false");
        String name = !unverified && claim(claims, settings.nameClaim()) instanceof String named && !named.isBlank()
                ? named
                : claims.getSubject();
        if (name == null || !NAME.matcher(name).matches()) {
            throw invalid("has no %s or sub that can serve as a name".formatted(settings.nameClaim()));
        }
        return name;
    }

    private List<String> groupsIn(JWTClaimsSet claims) {
        Object groups = claim(claims, settings.groupsClaim());
        Stream<?> listed = groups instanceof List<?> several ? several.stream() : Stream.ofNullable(groups);
        return listed.filter(String.class::isInstance).map(String.class::cast).toList();
    }

    /** Tries the whole path as a claim's name first, because a name such as a URL may contain dots. */
    private static @Nullable Object claim(JWTClaimsSet claims, String path) {
        if (claims.getClaim(path) != null) {
            return claims.getClaim(path);
        }
        Object value = claims.getClaims();
        for (String step : path.split("\\.", -1)) {
            value = value instanceof Map<?, ?> inner ? inner.get(step) : null;
        }
        return value;
    }

    private static Optional<Instant> time(@Nullable Date claim) {
        return Optional.ofNullable(claim).map(Date::toInstant);
    }

    private static Refusal invalid(String why) {
        return Refusal.unauthenticated("token-invalid", "This token " + why + ".");
    }
}
