package dev.forewarn.registry.key;

import dev.forewarn.lifecycle.Refusal;
import dev.forewarn.lifecycle.access.Caller;
import dev.forewarn.lifecycle.access.Identity;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** Begins and ends sessions. The routes are under {@code whoami}, because a session belongs to its caller. */
@RestController
@RequestMapping("/api/v1/whoami")
@Tag(name = "Teams")
record SessionController(KeyHolders holders, Sessions sessions) {

    record EndedSessions(long ended) {}

    @PostMapping("/session")
    @ResponseStatus(HttpStatus.CREATED)
    @Operation(summary = "Trade a key or a token for a session, which can be ended without revoking either")
    Sessions.Session beginSession(HttpServletRequest request) {
        String bearer = bearerOf(request);
        if (SecretGenerator.isSession(bearer)) {
            throw Refusal.forbidden("A session cannot begin another. Send a key or a token.");
        }
        return sessions.begin(holders.holderOf(bearer));
    }

    @DeleteMapping("/session")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "End the session that this request is sent with")
    void endSession(HttpServletRequest request) {
        sessions.end(bearerOf(request));
    }

    @DeleteMapping("/sessions")
    @Operation(summary = "End all sessions of a user: your own, or (admin) anyone's")
    EndedSessions endSessions(Caller caller, @RequestParam(defaultValue = "") String user) {
        Identity.User own = caller.identity().user();
        String name = user.isEmpty() && own != null ? own.name() : user.replaceFirst("^user:", "");
        if (own == null || !own.name().equals(name)) {
            caller.requireAdmin("end another user's sessions");
        }
        if (name.isEmpty()) {
            throw Refusal.invalid(
                    "invalid-input", "Name the user with ?user=. A key's sessions end when it is revoked.");
        }
        return new EndedSessions(sessions.endAllOf(name));
    }

    private static String bearerOf(HttpServletRequest request) {
        return request.getHeader(HttpHeaders.AUTHORIZATION)
                .substring("Bearer".length())
                .strip();
    }
}
