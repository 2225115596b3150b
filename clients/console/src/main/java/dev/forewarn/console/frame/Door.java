package dev.forewarn.console.frame;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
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
    private static final Set<String> OPEN = Set.of("/", "/ui", "/ui/", Links.SIGN_IN, Links.SIGN_OUT);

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
            visit.admit(clients.as(visit.session().key().orElseThrow(NotSignedInException::new)));
        }
        if (visit.posted() && !visit.session().sentOwnForm()) {
            throw new FormException(
                    HttpStatus.FORBIDDEN,
                    "Nothing was done: this form is from another site, or from before you signed in."
                            + " Open the page again, and send it from there.");
        }
        return true;
    }
}
