package dev.forewarn.console.signin;

import com.nimbusds.jwt.JWT;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.oauth2.sdk.AuthorizationCode;
import com.nimbusds.oauth2.sdk.AuthorizationCodeGrant;
import com.nimbusds.oauth2.sdk.GeneralException;
import com.nimbusds.oauth2.sdk.ResponseType;
import com.nimbusds.oauth2.sdk.Scope;
import com.nimbusds.oauth2.sdk.TokenRequest;
import com.nimbusds.oauth2.sdk.TokenResponse;
import com.nimbusds.oauth2.sdk.auth.ClientAuthenticationMethod;
import com.nimbusds.oauth2.sdk.auth.ClientSecretBasic;
import com.nimbusds.oauth2.sdk.auth.ClientSecretPost;
import com.nimbusds.oauth2.sdk.auth.Secret;
import com.nimbusds.oauth2.sdk.http.HTTPRequest;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.oauth2.sdk.id.Issuer;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.openid.connect.sdk.AuthenticationRequest;
import com.nimbusds.openid.connect.sdk.OIDCTokenResponse;
import com.nimbusds.openid.connect.sdk.OIDCTokenResponseParser;
import com.nimbusds.openid.connect.sdk.op.OIDCProviderMetadata;
import dev.forewarn.console.frame.FormException;
import java.io.IOException;
import java.net.URI;
import java.text.ParseException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.core.env.Environment;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/**
 * The identity provider, asked by the authorization code flow with PKCE. The console checks that an ID token is the answer
 * to its own question. The registry checks its signature, and says what it allows.
 */
@Component
class Provider {
    private static final Logger LOG = LoggerFactory.getLogger(Provider.class);
    private static final int TIMEOUT_MILLIS = 5000;

    private final Settings settings;

    /** @param clientSecret blank for a public client */
    record Settings(
            @DefaultValue("") String issuer,
            @DefaultValue("") String clientId,
            @DefaultValue("") String clientSecret,
            @DefaultValue("openid email profile") String scopes) {
        @Override
        public String toString() {
            return "Settings[" + issuer + "]";
        }
    }

    Provider(Environment environment) {
        settings = Binder.get(environment).bindOrCreate("forewarn.oidc", Settings.class);
    }

    boolean offered() {
        return !settings.issuer().isBlank() && !settings.clientId().isBlank();
    }

    /** Where the browser signs in. */
    URI address(Attempt attempt, URI callback) {
        OIDCProviderMetadata provider = discover();
        Scope scope = Scope.parse(settings.scopes());
        scope.add("openid");
        return new AuthenticationRequest.Builder(ResponseType.CODE, scope, new ClientID(settings.clientId()), callback)
                .endpointURI(provider.getAuthorizationEndpointURI())
                .state(attempt.state())
                .nonce(attempt.nonce())
                .codeChallenge(attempt.verifier(), CodeChallengeMethod.S256)
                .build()
                .toURI();
    }

    /** Trades the code that the browser brought for an ID token. */
    String redeem(String code, Attempt attempt, URI callback) {
        HTTPRequest request = tokenRequest(
                discover(), new AuthorizationCodeGrant(new AuthorizationCode(code), callback, attempt.verifier()));
        request.setConnectTimeout(TIMEOUT_MILLIS);
        request.setReadTimeout(TIMEOUT_MILLIS);
        request.setFollowRedirects(false);
        try {
            TokenResponse answer = OIDCTokenResponseParser.parse(request.send());
            if (!answer.indicatesSuccess()) {
                String error = answer.toErrorResponse().getErrorObject().getCode();
                LOG.warn("{} refused a sign-in's code: {}", settings.issuer(), error);
                throw refused("The identity provider refused to finish the sign-in (%s). Try again.".formatted(error));
            }
            JWT token = ((OIDCTokenResponse) answer).getOIDCTokens().getIDToken();
            if (token == null || !answers(attempt, token.getJWTClaimsSet())) {
                throw refused("The identity provider gave no ID token for this sign-in. Try again.");
            }
            return token.serialize();
        } catch (IOException | GeneralException | ParseException e) {
            throw away(e);
        }
    }

    private boolean answers(Attempt attempt, @Nullable JWTClaimsSet claims) {
        return claims != null
                && attempt.nonce().getValue().equals(claims.getClaim("nonce"))
                && claims.getAudience().contains(settings.clientId());
    }

    private HTTPRequest tokenRequest(OIDCProviderMetadata provider, AuthorizationCodeGrant grant) {
        ClientID client = new ClientID(settings.clientId());
        URI endpoint = provider.getTokenEndpointURI();
        if (settings.clientSecret().isBlank()) {
            return new TokenRequest.Builder(endpoint, client, grant).build().toHTTPRequest();
        }
        Secret secret = new Secret(settings.clientSecret());
        List<ClientAuthenticationMethod> methods = provider.getTokenEndpointAuthMethods();
        boolean basic = methods == null || methods.contains(ClientAuthenticationMethod.CLIENT_SECRET_BASIC);
        return new TokenRequest.Builder(
                        endpoint,
                        basic ? new ClientSecretBasic(client, secret) : new ClientSecretPost(client, secret),
                        grant)
                .build()
                .toHTTPRequest();
    }

    private OIDCProviderMetadata discover() {
        if (!offered()) {
            throw new FormException(HttpStatus.NOT_FOUND, "This site has no single sign-on. Sign in with a key.");
        }
        try {
            return OIDCProviderMetadata.resolve(new Issuer(settings.issuer()), TIMEOUT_MILLIS, TIMEOUT_MILLIS);
        } catch (IOException | GeneralException e) {
            throw away(e);
        }
    }

    private FormException away(Exception cause) {
        LOG.warn("Could not use the identity provider {}: {}", settings.issuer(), cause.toString());
        return new FormException(
                HttpStatus.SERVICE_UNAVAILABLE,
                "The identity provider does not answer as it should. Try again, or sign in with a key.");
    }

    static FormException refused(String why) {
        return new FormException(HttpStatus.FORBIDDEN, why);
    }
}
