package dev.forewarn.notification.audit;

import static java.util.Objects.requireNonNullElse;

import dev.forewarn.events.ServiceName;
import dev.forewarn.lifecycle.Refusal;
import dev.forewarn.lifecycle.access.Caller;
import dev.forewarn.platform.decision.Decisions;
import dev.forewarn.platform.log.ChainCheck;
import dev.forewarn.platform.log.LogHead;
import dev.forewarn.platform.proof.LogController;
import dev.forewarn.platform.proof.ServiceLogs;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.PositiveOrZero;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Takes checkpoints of the three logs, and verifies their hash chains (H3). */
@RestController
@RequestMapping("/api/v1/audit")
@Tag(name = "Audit")
record LogVerificationController(ServiceLogs logs, Decisions decisions) {
    private static final Pattern HASH = Pattern.compile("[0-9a-f]{64}");

    /** The ends of the three logs at some time. */
    record Checkpoint(Instant at, List<LogEnd> logs) {}

    /** A checkpoint, or an empty object to verify without one. */
    record VerificationRequest(
            @Nullable Instant at, @Nullable List<@NotNull @Valid LogEnd> logs) {}

    record LogEnd(
            @NotNull ServiceName service,
            @NotNull @PositiveOrZero Long commit,
            @NotNull String hash) {}

    record Verification(boolean valid, boolean againstCheckpoint, List<LogCheck> logs) {}

    /**
     * @param commit the last one that was found sound
     * @param fault what is wrong, and where
     */
    record LogCheck(
            ServiceName service,
            boolean valid,
            long commit,
            String hash,
            @Nullable String fault) {}

    @GetMapping("/checkpoint")
    @Operation(summary = "Take a checkpoint of the three logs, to keep somewhere else")
    Checkpoint takeCheckpoint(Caller caller, HttpServletRequest request) {
        LogController.requireInternal(caller);
        List<LogEnd> ends = new ArrayList<>();
        for (ServiceName service : ServiceName.values()) {
            LogHead head = logs.head(service, request.getHeader(HttpHeaders.AUTHORIZATION));
            ends.add(new LogEnd(service, head.commit(), head.hash()));
        }
        return new Checkpoint(decisions.now(), ends);
    }

    @PostMapping("/verifications")
    @Operation(summary = "Recompute the three hash chains. If the body is a checkpoint, they must pass through it.")
    Verification verifyLogs(
            Caller caller,
            HttpServletRequest request,
            @Valid @RequestBody(required = false) @Nullable VerificationRequest checkpoint) {
        LogController.requireInternal(caller);
        Map<ServiceName, LogHead> heads = checkpoint == null ? Map.of() : headsOf(checkpoint);
        List<LogCheck> checks = new ArrayList<>();
        for (ServiceName service : ServiceName.values()) {
            ChainCheck check = logs.check(service, heads.get(service), request.getHeader(HttpHeaders.AUTHORIZATION));
            checks.add(new LogCheck(
                    service,
                    check.fault() == null,
                    check.head().commit(),
                    check.head().hash(),
                    check.fault()));
        }
        return new Verification(checks.stream().allMatch(LogCheck::valid), !heads.isEmpty(), checks);
    }

    /** Refuses a checkpoint that lacks a log, because its result would pass for a check of all three. */
    private static Map<ServiceName, LogHead> headsOf(VerificationRequest checkpoint) {
        if (checkpoint.at() == null && checkpoint.logs() == null) {
            return Map.of();
        }
        List<LogEnd> ends = requireNonNullElse(checkpoint.logs(), List.of());
        Map<ServiceName, LogHead> heads = new EnumMap<>(ServiceName.class);
        ends.stream()
                .filter(end -> end.commit() == 0
                        ? end.hash().isEmpty()
                        : HASH.matcher(end.hash()).matches())
                .forEach(end -> heads.put(end.service(), new LogHead(end.commit(), 0, end.hash())));
        if (heads.size() != ServiceName.values().length || ends.size() != heads.size()) {
            throw Refusal.invalid(
                    "bad-checkpoint",
                    "A checkpoint names each of the three logs once, with its hash. Send it as it was taken.");
        }
        return heads;
    }
}
