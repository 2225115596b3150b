package dev.forewarn.console.signin;

import static java.util.Objects.requireNonNullElse;

import dev.forewarn.client.RefusedException;
import dev.forewarn.console.frame.Clients;
import dev.forewarn.console.frame.FormException;
import dev.forewarn.console.frame.Links;
import dev.forewarn.console.frame.Session;
import dev.forewarn.console.frame.Visit;
import java.util.Locale;
import java.util.regex.Pattern;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestAttribute;

@Controller
class SignInController {
    private static final Pattern OWN_PAGE = Pattern.compile("/ui/(?!sign-)[!-~&&[^\\\\]]{1,2000}");

    private final Clients clients;

    SignInController(Clients clients) {
        this.clients = clients;
    }

    @GetMapping({"/", "/ui", "/ui/"})
    ResponseEntity<String> home() {
        return Links.redirect(Links.HOME);
    }

    @GetMapping(Links.SIGN_IN)
    ResponseEntity<String> show(@RequestAttribute Visit visit) {
        return visit.show("signin/signIn", next(visit));
    }

    @PostMapping(Links.SIGN_IN)
    ResponseEntity<String> signIn(@RequestAttribute Visit visit) {
        return visit.attempt(
                () -> {
                    String key = visit.form().required("key");
                    if (!Session.couldBeKey(key) || !isKnown(key)) {
                        throw new FormException(
                                HttpStatus.FORBIDDEN, "Forewarn does not know this key. It may have been revoked.");
                    }
                    visit.session().begin(key);
                    return Links.redirect(next(visit));
                },
                () -> show(visit));
    }

    @PostMapping(Links.SIGN_OUT)
    ResponseEntity<String> signOut(@RequestAttribute Visit visit) {
        visit.session().end();
        return Links.redirect(Links.SIGN_IN);
    }

    private boolean isKnown(String key) {
        try {
            clients.as(key).teams().whoami();
            return true;
        } catch (RefusedException refusal) {
            if (refusal.status() == HttpStatus.UNAUTHORIZED.value()) {
                return false;
            }
            throw refusal;
        }
    }

    /** The page that was asked for, if it is one of the console's. */
    private static String next(Visit visit) {
        String asked = requireNonNullElse(visit.form().text("next"), "");
        boolean climbs = asked.toLowerCase(Locale.ROOT).replace("%2e", ".").contains("/..");
        return OWN_PAGE.matcher(asked).matches() && !climbs ? asked : Links.HOME;
    }
}
