package dev.forewarn.registry.oidc;

import java.util.List;
import java.util.regex.Pattern;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Whose tokens count, and how to read them.
 *
 * @param issuer blank where there is no single sign-on
 * @param clientId the console's, which is also accepted as an audience
 * @param audiences further ones that are accepted
 * @param nameClaim how the audit trail names a user
 * @param groupsClaim a claim's name, or a path to it with dots
 * @param teamPrefix where it is set, the group PREFIX + ID stands for the team ID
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

    /** Whether nobody on the way can change what comes from there. */
    static boolean safe(String address) {
        return SAFE.matcher(address).matches();
    }

    boolean accepts(String audience) {
        return !audience.isBlank() && (audience.equals(clientId) || audiences.contains(audience));
    }
}
