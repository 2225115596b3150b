package dev.forewarn.console.frame;

import static java.util.Objects.requireNonNull;

import dev.forewarn.client.Forewarn;
import dev.forewarn.client.RefusedException;
import dev.forewarn.client.Teams;
import dev.forewarn.client.UnreachableException;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import jakarta.servlet.http.HttpServletRequest;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.http.CacheControl;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;

/**
 * One request: who asks, when, and with what form. Controllers answer through it, and every template gets it. What it
 * says of permissions only decides which forms are offered; the API has the last word.
 */
public final class Visit {
    static final String ATTRIBUTE = "visit";
    private static final TemplateEngine TEMPLATES = TemplateEngine.createPrecompiled(
            null, ContentType.Html, Visit.class.getClassLoader(), "dev.forewarn.console");

    private final HttpServletRequest request;
    private final Session session;
    private final Instant now;
    private @Nullable Forewarn api;
    private Teams.@Nullable Identity identity;
    private @Nullable Trouble trouble;

    Visit(HttpServletRequest request, Session session, Instant now) {
        this.request = request;
        this.session = session;
        this.now = now;
    }

    void admit(Forewarn client) {
        identity = client.teams().whoami();
        api = client;
    }

    /** The API, with the visitor's key. */
    public Forewarn api() {
        return requireNonNull(api);
    }

    public Teams.Identity identity() {
        return requireNonNull(identity);
    }

    public Session session() {
        return session;
    }

    public Form form() {
        return new Form(request);
    }

    /** The server's time, from which all countdowns run. */
    public Instant now() {
        return now;
    }

    public boolean writes() {
        return !identity().readOnly() && identity().production();
    }

    /** Whether the visitor may do what a team does as a whole. */
    public boolean actsFor(String team) {
        return identity().admin() || (speaksFor(team, null) && identity().consumer() == null);
    }

    /** Whether the visitor may answer for a consumer, which an admin may not. */
    public boolean speaksFor(@Nullable String team, @Nullable String consumer) {
        String only = identity().consumer();
        return writes() && team != null && team.equals(identity().team()) && (only == null || only.equals(consumer));
    }

    /** Does what a form asks. If that is refused, its page is shown again with the reason and with what was typed. */
    public ResponseEntity<String> attempt(
            Supplier<ResponseEntity<String>> action, Supplier<ResponseEntity<String>> page) {
        try {
            return action.get();
        } catch (RefusedException refusal) {
            trouble = Trouble.of(refusal);
        } catch (FormException fault) {
            trouble = Trouble.of(fault);
        }
        return page.get();
    }

    /** Whether this is the form that was sent. */
    public boolean sent(String form) {
        return posted() && form.equals(request.getParameter("do"));
    }

    /** What was typed into a form that was just refused. */
    public @Nullable String typed(String form, String field) {
        return refused(form) ? request.getParameter(field) : null;
    }

    public boolean refused(String form) {
        return trouble != null && sent(form);
    }

    /** @param page the template's parameter of that name */
    public ResponseEntity<String> show(String template, Object page) {
        StringOutput html = new StringOutput();
        TEMPLATES.render(template + ".jte", Map.of("visit", this, "page", page), html);
        int status = trouble == null ? 200 : trouble.status();
        return ResponseEntity.status(status)
                .headers(headers -> {
                    if (status == HttpStatus.SERVICE_UNAVAILABLE.value()) {
                        headers.set(HttpHeaders.RETRY_AFTER, "2");
                    }
                })
                .contentType(new MediaType(MediaType.TEXT_HTML, StandardCharsets.UTF_8))
                .cacheControl(CacheControl.noStore())
                .body(html.toString());
    }

    ResponseEntity<String> fail(Trouble cause) {
        trouble = cause;
        return show("frame/failure", cause);
    }

    @Nullable
    Trouble trouble() {
        return trouble;
    }

    boolean signedIn() {
        return identity != null;
    }

    boolean posted() {
        return request.getMethod().equals("POST");
    }

    String path() {
        return request.getRequestURI();
    }

    String address() {
        return request.getQueryString() == null ? path() : path() + "?" + request.getQueryString();
    }

    /** How many notices wait for the team's answer. A page does not fail for want of this number. */
    long unanswered() {
        if (identity().team() == null) {
            return 0;
        }
        try {
            return api().notices().unanswered();
        } catch (UnreachableException | RefusedException e) {
            return 0;
        }
    }
}
