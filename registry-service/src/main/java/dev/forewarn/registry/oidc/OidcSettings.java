package dev.forewarn.registry.oidc;

import java.util.List;
import java.util.regex.Pattern;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Whose tokens count, and how to read them.
 *
 * @param issuer exactly as the tokens' {@code iss} has it. It must be HTTPS, unless it is on the same machine. Without
 *     one there is no single sign-on.
 * @param clientId the console's, which is also accepted as an audience
 * @param audiences further values of {@code aud} that count
 * @param nameClaim names the user. Without it, or where {@code email_verified} is false, {@code sub} does. Choose a
 *     claim that users cannot edit.
 * @param groupsClaim a claim's name, or a path such as {@code realm_access.roles}
 * @param adminGroups their members are admins
 * @param teamPrefix with {@code forewarn-}, the group {@code forewarn-billing} stands for {@code billing} with no
 *     mapping. Use it only if users cannot name groups.
 */
@ConfigurationProperties("forewarn.oidc")
record OidcSettings(
        @DefaultValue("") String issuer,
        @DefaultValue("") String clientId,
        @DefaultValue List<String> audiences,
        @DefaultValue("email") String nameClaim,
        @DefaultValue("groups") String groupsClaim,
        @DefaultValue List<String> adminGroups,
        @DefaultValue("") String teamPrefix) {

    private static final Pattern SAFE =
            Pattern.compile("(https://[^/\\s@]+|http://(localhost|127\\.0\\.0\\.1|\\[::1])(:\\d+)?)(/\\S*)?");

    OidcSettings {
        if (!issuer.isEmpty() && !safe(issuer)) {
            throw new IllegalArgumentException(
                    "forewarn.oidc.issuer must be an https address, as the tokens' iss has it. Only one on this machine may use http");
        }
        if (!issuer.isEmpty() && clientId.isBlank() && audiences.isEmpty()) {
            throw new IllegalArgumentException(
                    "Set forewarn.oidc.client-id or forewarn.oidc.audiences. Without one, a token for any other application would count");
        }
    }

    /** Returns true for an address whose responses cannot be changed in transit: HTTPS, or this machine. */
    static boolean safe(String address) {
        return SAFE.matcher(address).matches();
    }

    boolean accepts(String audience) {
        return !audience.isBlank() && (audience.equals(clientId) || audiences.contains(audience));
    }
}
