package dev.forewarn.console.web;

import dev.forewarn.client.RefusedException;
import dev.forewarn.console.security.BrowserCookies;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.TypeMismatchException;
import org.springframework.boot.webmvc.autoconfigure.DispatcherServletAutoConfiguration;
import org.springframework.http.ResponseEntity;
import org.springframework.security.web.csrf.CsrfException;
import org.springframework.validation.BindException;
import org.springframework.web.bind.MissingServletRequestParameterException;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.server.ResponseStatusException;

/** Answers a failed request with a page that says what to do. */
@ControllerAdvice
class ErrorPageAdvice {

    /**
     * Shows a refused form again, with the reason and with what was typed. A form is posted to the address of its own
     * page, so the page is rendered by dispatching the same request as a GET.
     */
    @ExceptionHandler({
        RefusedException.class,
        ResponseStatusException.class,
        BindException.class,
        MissingServletRequestParameterException.class,
        TypeMismatchException.class
    })
    @Nullable
    ResponseEntity<String> showFormAgain(
            Exception failure, PageContext context, HttpServletRequest request, HttpServletResponse response)
            throws ServletException, IOException {
        if (!request.getMethod().equals("POST")) {
            return showErrorPage(failure, context, request);
        }
        context.reportError(failure);
        HttpServletRequest asGet = new HttpServletRequestWrapper(request) {
            @Override
            public String getMethod() {
                return "GET";
            }
        };
        request.getServletContext()
                .getNamedDispatcher(DispatcherServletAutoConfiguration.DEFAULT_DISPATCHER_SERVLET_BEAN_NAME)
                .forward(asGet, response);
        return null;
    }

    @ExceptionHandler
    ResponseEntity<String> showErrorPage(Exception failure, PageContext context, HttpServletRequest request) {
        PageError error = context.reportError(failure);
        // A form's token is no longer valid once the session cookie has expired, and then the user needs to sign in.
        boolean cookieExpired = failure instanceof CsrfException
                && SignInInterceptor.needsSignIn(context.path())
                && BrowserCookies.sessionSecret(request).isEmpty();
        if (error.status() == 401 || cookieExpired) {
            String query = request.getQueryString() == null ? "" : "?" + request.getQueryString();
            return Links.redirect(Links.with(Links.SIGN_IN, "next", context.path() + query));
        }
        return context.render("web/error", error);
    }
}
