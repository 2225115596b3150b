package dev.forewarn.registry.ccompat;

import dev.forewarn.platform.access.Authenticator;
import dev.forewarn.platform.access.Caller;
import dev.forewarn.platform.access.Identity;
import dev.forewarn.platform.decision.Actor;
import dev.forewarn.platform.decision.Refusal;
import dev.forewarn.platform.view.DatabaseWatch;
import dev.forewarn.platform.web.Bodies;
import dev.forewarn.registry.subject.Fault;
import dev.forewarn.registry.subject.Fetches;
import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.util.unit.DataSize;

/**
 * The first filter of {@code /ccompat}. It checks the key, and sends every answer: a known one at once, with no
 * framework and no database in the way, and any other once a controller has made it.
 */
final class Door implements Filter {
    static final String BODY = Door.class.getName() + ".body";
    static final String ANSWER = Door.class.getName() + ".answer";

    private final Authenticator authenticator;
    private final DatabaseWatch database;
    private final DataSize maxBody;
    private final KnownAnswers known;
    private final Fetches fetches;

    Door(Authenticator authenticator, DatabaseWatch database, DataSize maxBody, KnownAnswers known, Fetches fetches) {
        this.authenticator = authenticator;
        this.database = database;
        this.maxBody = maxBody;
        this.known = known;
        this.fetches = fetches;
    }

    @Override
    public void doFilter(ServletRequest in, ServletResponse out, FilterChain chain)
            throws IOException, ServletException {
        HttpServletRequest request = (HttpServletRequest) in;
        HttpServletResponse response = (HttpServletResponse) out;
        try {
            Identity identity = identify(request.getHeader(HttpHeaders.AUTHORIZATION));
            Answer answer = answer(identity, request, response, chain);
            if (answer != null) {
                if (answer.fetched() != null) {
                    fetches.note(identity, answer.fetched());
                }
                Answer.send(response, HttpServletResponse.SC_OK, answer.body());
            }
        } catch (RuntimeException refused) {
            ConfluentErrors.send(refused, response);
        }
    }

    /** None where a controller has failed, and its error is sent. */
    private @Nullable Answer answer(
            Identity identity, HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        byte[] body = request.getMethod().equals("GET") ? new byte[0] : Bodies.read(request, maxBody);
        KnownAnswers.Question question = new KnownAnswers.Question(
                request.getMethod(), request.getRequestURI(), request.getQueryString(), ByteBuffer.wrap(body));
        Caller caller = new Caller(identity, new Actor(identity.actor(), identity.team(), null));
        Answer answer = caller.external() ? null : known.to(question);
        if (answer != null) {
            return answer;
        }
        if (request.getRequestURI().contains(";")) {
            // The framework would drop the rest of the name.
            throw Fault.BAD_SUBJECT.because("Write a semicolon in a path as %%3B.");
        }
        database.require();
        Consumer<Answer> keeper = known.keeperOf(question);
        request.setAttribute(Caller.class.getName(), caller);
        request.setAttribute(BODY, body);
        chain.doFilter(request, response);
        answer = (Answer) request.getAttribute(ANSWER);
        if (answer != null && !caller.external()) {
            keeper.accept(answer);
        }
        return answer;
    }

    private Identity identify(@Nullable String header) {
        String key = header == null ? "" : keyIn(header);
        if (key.isEmpty()) {
            throw Refusal.of(
                    401,
                    "key-missing",
                    "Send an API key: as the password of basic authentication, with any user name, or as a bearer token.");
        }
        return authenticator.identify(key).orElseThrow(Authenticator::unknownKey);
    }

    private static String keyIn(String header) {
        int space = header.indexOf(' ');
        String scheme = header.substring(0, Math.max(space, 0));
        String credentials = header.substring(space + 1).strip();
        if (!scheme.equalsIgnoreCase("Basic")) {
            return scheme.equalsIgnoreCase("Bearer") ? credentials : "";
        }
        try {
            String pair = new String(Base64.getDecoder().decode(credentials), StandardCharsets.UTF_8);
            return pair.endsWith(":") ? pair.substring(0, pair.length() - 1) : pair.substring(pair.indexOf(':') + 1);
        } catch (IllegalArgumentException notBase64) {
            return "";
        }
    }
}
