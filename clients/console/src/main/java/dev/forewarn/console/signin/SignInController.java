package dev.forewarn.console.signin;

import static java.util.Objects.requireNonNullElse;

import dev.forewarn.client.RefusedException;
import dev.forewarn.client.Teams;
import dev.forewarn.console.frame.Clients;
import dev.forewarn.console.frame.FormException;
import dev.forewarn.console.frame.Links;
import dev.forewarn.console.frame.Session;
import dev.forewarn.console.frame.Visit;
import jakarta.servlet.http.HttpServletRequest;
import java.net.URI;
import java.util.Locale;
import java.util.regex.Pattern;
import org.springframework.core.env.Environment;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestAttribute;

@Controller
class SignInController {
    private static final Pattern OWN_PAGE = Pattern.compile("/ui/(?!sign-|act-as)[!-~&&[^\\\\]]{1,2000}");

    private final Clients clients;

    private final Provider provider;
    private final String publicUrl;

    /** @param singleSignOn whether there is an identity provider to offer */
    record SignInPage(String next, boolean singleSignOn) {}

    SignInController(Clients clients, Provider provider, Environment settings) {
        this.provider = provider;
        this.publicUrl = settings.getProperty("forewarn.public-url", "").replaceFirst("/+$", "");
        this.clients = clients;
    }

    @GetMapping({"/", "/ui", "/ui/"})
    ResponseEntity<String> home() {
        return Links.redirect(Links.HOME);
    }

    @GetMapping(Links.SIGN_IN)
    ResponseEntity<String> show(@RequestAttribute Visit visit) {
        return visit.show("signin/signIn", new SignInPage(next(visit), provider.offered()));
    }

    @PostMapping(Links.SIGN_IN)
    ResponseEntity<String> signIn(@RequestAttribute Visit visit) {
        return visit.attempt(
                () -> {
                    String key = visit.form().required("key");
                    if (!Session.couldBeKey(key)) {
                        throw unknownKey();
                    }
                    begin(visit, key);
                    return Links.redirect(next(visit));
                },
                () -> show(visit));
    }

    /** A link and no form, as the pages' policy lets no form lead to another site. */
    @GetMapping(Links.TO_PROVIDER)
    ResponseEntity<String> toProvider(@RequestAttribute Visit visit, HttpServletRequest request) {
        return visit.attempt(
                () -> {
                    Attempt attempt = Attempt.leadingTo(next(visit));
                    URI address = provider.address(attempt, callback(visit, request));
                    visit.session().keepAttempt(attempt.toKeep());
                    return Links.redirect(address.toString());
                },
                () -> show(visit));
    }

    @GetMapping(Links.FROM_PROVIDER)
    ResponseEntity<String> fromProvider(@RequestAttribute Visit visit, HttpServletRequest request) {
        return visit.attempt(
                () -> {
                    Attempt attempt = visit.session()
                            .takeAttempt()
                            .flatMap(Attempt::parse)
                            .filter(kept ->
                                    kept.state().getValue().equals(visit.form().text("state")))
                            .orElseThrow(() -> Provider.refused(
                                    "This sign-in took too long, or did not begin in this browser. Try again."));
                    String code = visit.form().text("code");
                    if (code == null) {
                        throw Provider.refused("The identity provider did not sign you in (%s)."
                                .formatted(requireNonNullElse(visit.form().text("error"), "it gave no reason")));
                    }
                    begin(visit, provider.redeem(code, attempt, callback(visit, request)));
                    return Links.redirect(ownPage(attempt.next()));
                },
                () -> show(visit));
    }

    @PostMapping(Links.ACT_AS)
    ResponseEntity<String> actAs(@RequestAttribute Visit visit) {
        String team = visit.form().text("team");
        Teams.User user = visit.identity().user();
        if (user == null || (team != null && !user.teams().contains(team))) {
            throw new FormException(
                    HttpStatus.FORBIDDEN, "You can act only for a team that one of your groups stands for.");
        }
        visit.session().actFor(team);
        return Links.redirect(Links.HOME);
    }

    /** The API forgets the session, so a copy of the cookie is of no use either. */
    @PostMapping(Links.SIGN_OUT)
    ResponseEntity<String> signOut(@RequestAttribute Visit visit) {
        visit.session().end();
        visit.session().key().ifPresent(session -> clients.as(session).teams().endSession());
        return Links.redirect(Links.SIGN_IN);
    }

    private void begin(Visit visit, String keyOrToken) {
        try {
            visit.session().begin(clients.as(keyOrToken).teams().beginSession());
        } catch (RefusedException refusal) {
            if (refusal.status() != HttpStatus.UNAUTHORIZED.value()) {
                throw refusal;
            }
            throw refusal.code().equals("key-invalid")
                    ? unknownKey()
                    : new FormException(HttpStatus.FORBIDDEN, String.valueOf(refusal.getMessage()));
        }
    }

    private static FormException unknownKey() {
        return new FormException(HttpStatus.FORBIDDEN, "Forewarn does not know this key. It may have been revoked.");
    }

    /** The provider sends codes only to an address that is registered with it, so a false Host header gains nothing. */
    private URI callback(Visit visit, HttpServletRequest request) {
        if (!publicUrl.isEmpty()) {
            return URI.create(publicUrl + Links.FROM_PROVIDER);
        }
        return URI.create((visit.session().secure() ? "https://" : "http://")
                + request.getHeader(HttpHeaders.HOST)
                + Links.FROM_PROVIDER);
    }

    private static String next(Visit visit) {
        return ownPage(requireNonNullElse(visit.form().text("next"), ""));
    }

    /** The page that was asked for, if it is one of the console's. */
    private static String ownPage(String asked) {
        boolean climbs = asked.toLowerCase(Locale.ROOT).replace("%2e", ".").contains("/..");
        return OWN_PAGE.matcher(asked).matches() && !climbs ? asked : Links.HOME;
    }
}
