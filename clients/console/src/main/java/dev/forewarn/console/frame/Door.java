package dev.forewarn.console.frame;

import dev.forewarn.client.Forewarn;
import dev.forewarn.client.RefusedException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Optional;
import java.util.Set;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** Stands before every controller: pages take a key that the API knows, and forms take their token. */
@Component
class Door implements HandlerInterceptor, WebMvcConfigurer {
    private static final Set<String> OPEN =
            Set.of("/", "/ui", "/ui/", Links.SIGN_IN, Links.SIGN_OUT, Links.TO_PROVIDER, Links.FROM_PROVIDER);

    private final Clients clients;

    Door(Clients clients) {
        this.clients = clients;
    }

    @Override
    public void addInterceptors(InterceptorRegistry registry) {
        registry.addInterceptor(this);
    }

    @Override
    public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler) {
        if (!(handler instanceof HandlerMethod)) {
            return true;
        }
        Visit visit = (Visit) request.getAttribute(Visit.ATTRIBUTE);
        if (!OPEN.contains(visit.path())) {
            admit(visit, clients.as(visit.session().key().orElseThrow(NotSignedInException::new)));
        }
        if (visit.posted() && !visit.session().sentOwnForm()) {
            throw new FormException(
                    HttpStatus.FORBIDDEN,
                    "Nothing was done: this form is from another site, or from before you signed in."
                            + " Open the page again, and send it from there.");
        }
        return true;
    }

    /** A user who has left the team that they once chose goes on as one who chose none. */
    private static void admit(Visit visit, Forewarn api) {
        Optional<String> chosen = visit.session().team();
        try {
            visit.admit(chosen.map(api::actingFor).orElse(api));
        } catch (RefusedException refusal) {
            if (chosen.isEmpty() || !Set.of("not-in-team", "bad-name").contains(refusal.code())) {
                throw refusal;
            }
            visit.session().actFor(null);
            visit.admit(api);
        }
    }
}
