package dev.forewarn.console.signin;

import static dev.forewarn.console.signin.OidcClient.forbidden;
import static java.util.Objects.requireNonNullElse;

import dev.forewarn.client.RefusedException;
import dev.forewarn.client.Teams;
import dev.forewarn.console.security.BrowserCookies;
import dev.forewarn.console.web.ApiClients;
import dev.forewarn.console.web.Links;
import dev.forewarn.console.web.PageContext;
import jakarta.servlet.http.HttpServletRequest;
import java.net.URI;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.Environment;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.server.ResponseStatusException;

@Controller
class SignInController {
    private static final Pattern CONSOLE_PAGE = Pattern.compile("/ui/(?!sign-|act-as)[!-~&&[^\\\\]]{1,2000}");

    private final ApiClients clients;
    private final OidcClient oidc;
    private final String publicUrl;

    /** @param singleSignOn whether there is an identity provider to offer */
    record SignInPage(String next, boolean singleSignOn) {}

    record ProviderResponse(
            @Nullable String state,
            @Nullable String code,
            @Nullable String error) {}

    SignInController(ApiClients clients, OidcClient oidc, Environment settings) {
        this.oidc = oidc;
        this.publicUrl = settings.getProperty("forewarn.public-url", "").replaceFirst("/+$", "");
        this.clients = clients;
    }

    @GetMapping({"/", "/ui", "/ui/"})
    ResponseEntity<String> home() {
        return Links.redirect(Links.HOME);
    }

    @GetMapping(Links.SIGN_IN)
    ResponseEntity<String> show(PageContext context, @RequestParam @Nullable String next) {
        return context.render("signin/signIn", new SignInPage(consolePageOrHome(next), oidc.isConfigured()));
    }

    @PostMapping(Links.SIGN_IN)
    ResponseEntity<String> signIn(PageContext context, @RequestParam String key, @RequestParam @Nullable String next) {
        if (!BrowserCookies.fitsInHeader(key)) {
            throw unknownKey();
        }
        beginSession(context, key);
        return Links.redirect(consolePageOrHome(next));
    }

    /** This is a GET, because the Content-Security-Policy does not let a form redirect to another site. */
    @GetMapping(Links.TO_PROVIDER)
    ResponseEntity<String> toProvider(
            PageContext context, @RequestParam @Nullable String next, HttpServletRequest request) {
        try {
            PendingSignIn signIn = PendingSignIn.returningTo(consolePageOrHome(next));
            URI address = oidc.authorizationUrl(signIn, callback(request));
            context.cookies().savePendingSignIn(signIn.toCookieValue());
            return Links.redirect(address.toString());
        } catch (ResponseStatusException failure) {
            context.reportError(failure);
            return show(context, next);
        }
    }

    @GetMapping(Links.FROM_PROVIDER)
    ResponseEntity<String> fromProvider(PageContext context, ProviderResponse response, HttpServletRequest request) {
        try {
            PendingSignIn signIn = context.cookies()
                    .takePendingSignIn()
                    .flatMap(PendingSignIn::parse)
                    .filter(pending -> pending.state().getValue().equals(response.state()))
                    .orElseThrow(() ->
                            forbidden("This sign-in took too long, or did not begin in this browser. Try again."));
            if (response.code() == null) {
                throw forbidden("The identity provider did not sign you in (%s)."
                        .formatted(requireNonNullElse(response.error(), "it gave no reason")));
            }
            beginSession(context, oidc.redeem(response.code(), signIn, callback(request)));
            return Links.redirect(consolePageOrHome(signIn.next()));
        } catch (ResponseStatusException | RefusedException failure) {
            context.reportError(failure);
            return show(context, Links.HOME);
        }
    }

    @PostMapping(Links.ACT_AS)
    ResponseEntity<String> actAs(PageContext context, @RequestParam @Nullable String team) {
        Teams.User user = context.identity().user();
        if (user == null || (team != null && !user.teams().contains(team))) {
            throw forbidden("You can act only for a team that one of your groups stands for.");
        }
        context.cookies().chooseTeam(team);
        return Links.redirect(Links.HOME);
    }

    /** Also ends the session in the API, so that a copy of the cookie stops working. */
    @PostMapping(Links.SIGN_OUT)
    ResponseEntity<String> signOut(PageContext context, HttpServletRequest request) {
        context.cookies().clearSession();
        BrowserCookies.sessionSecret(request)
                .ifPresent(secret -> clients.as(secret).teams().endSession());
        return Links.redirect(Links.SIGN_IN);
    }

    private void beginSession(PageContext context, String keyOrToken) {
        try {
            context.cookies().saveSession(clients.as(keyOrToken).teams().beginSession());
        } catch (RefusedException refusal) {
            if (refusal.status() != HttpStatus.UNAUTHORIZED.value()) {
                throw refusal;
            }
            throw refusal.code().equals("key-invalid") ? unknownKey() : forbidden(String.valueOf(refusal.getMessage()));
        }
    }

    private static ResponseStatusException unknownKey() {
        return forbidden("Forewarn does not know this key. It may have been revoked.");
    }

    /** The provider sends codes only to an address that is registered with it, so a false Host header gains nothing. */
    private URI callback(HttpServletRequest request) {
        if (!publicUrl.isEmpty()) {
            return URI.create(publicUrl + Links.FROM_PROVIDER);
        }
        return URI.create((BrowserCookies.isHttps(request) ? "https://" : "http://")
                + request.getHeader(HttpHeaders.HOST)
                + Links.FROM_PROVIDER);
    }

    /** Accepts only a page of the console, so that a sign-in link cannot send the user to another site. */
    private static String consolePageOrHome(@Nullable String asked) {
        if (asked == null) {
            return Links.HOME;
        }
        boolean hasParentSegment =
                asked.toLowerCase(Locale.ROOT).replace("%2e", ".").contains("/..");
        return CONSOLE_PAGE.matcher(asked).matches() && !hasParentSegment ? asked : Links.HOME;
    }
}
