package dev.forewarn.notification.notice;

import static java.util.Objects.requireNonNull;

import dev.forewarn.events.Answer;
import dev.forewarn.events.NoticeKind;
import dev.forewarn.events.id.NoticeId;
import dev.forewarn.events.id.TeamId;
import dev.forewarn.lifecycle.Refusal;
import dev.forewarn.lifecycle.access.Caller;
import dev.forewarn.lifecycle.gate.GateRequest;
import dev.forewarn.notification.notice.NoticeFact.NoticeAnswered;
import dev.forewarn.notification.notice.NoticeFact.NoticeServed;
import dev.forewarn.platform.decision.Decisions;
import dev.forewarn.platform.messaging.PeerServices;
import dev.forewarn.platform.view.Page;
import dev.forewarn.platform.view.Paging;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/notices")
@Tag(name = "Notices")
class NoticeController {
    private final Notices notices;
    private final Inboxes inboxes;
    private final Decisions decisions;
    private final PeerServices peers;

    NoticeController(Notices notices, Inboxes inboxes, Decisions decisions, PeerServices peers) {
        this.notices = notices;
        this.inboxes = inboxes;
        this.decisions = decisions;
        this.peers = peers;
    }

    /** @param count of the team's open notices, without those of unclaimed readers */
    record Unanswered(long count) {}

    /**
     * @param comment the reason, for an objection
     * @param leaving with {@code READY} to a deprecation: the consumer does not move to the successor
     */
    record AnswerRequest(
            @NotNull Answer answer,
            @Size(max = GateRequest.MOST_TEXT) @Nullable String comment,
            @Nullable Instant migrateBy,
            boolean leaving) {}

    @GetMapping
    @Operation(
            summary =
                    "List notices, oldest first. With no team, contract, proposal or deprecation, it is the caller's own inbox.")
    Page<NoticeResponse> listNotices(
            Caller caller, @ParameterObject Inboxes.Query query, @ParameterObject Paging paging) {
        if (caller.external() && query.team() != null && !query.team().equals(caller.team())) {
            throw Refusal.forbidden("An external team can read only its own inbox.");
        }
        boolean unfiltered = Stream.of(query.team(), query.contract(), query.proposal(), query.deprecation())
                .allMatch(Objects::isNull);
        peers.catchUp(query.contract());
        Page<NoticeResponse> page =
                inboxes.page(unfiltered || caller.external() ? caller.team() : query.team(), query, paging);
        return new Page<>(notices.show(caller, page.items()), page.next());
    }

    @GetMapping("/unanswered")
    @Operation(summary = "Count the notices that wait for the caller's team. This does not count as being shown them.")
    Unanswered countUnansweredNotices(Caller caller) {
        TeamId team = caller.team();
        peers.catchUp();
        return new Unanswered(team == null ? 0 : inboxes.unansweredBy(team));
    }

    @GetMapping("/{id}")
    @Operation(summary = "Show a notice")
    NoticeResponse getNotice(Caller caller, @PathVariable NoticeId id) {
        catchUp(id);
        return notices.find(id)
                .filter(notice -> !caller.external() || notice.team().equals(caller.team()))
                .map(notice -> notices.show(caller, List.of(notice)).get(0))
                .orElseThrow(() -> Refusal.notFound("notice", id));
    }

    @PostMapping("/{id}/answers")
    @Operation(summary = "Answer a notice, as its consumer's team")
    NoticeResponse answerNotice(Caller caller, @PathVariable NoticeId id, @Valid @RequestBody AnswerRequest body) {
        catchUp(id);
        decisions.decide(caller.actor(), () -> {
            Notice notice = notices.load(id);
            boolean news = notice.answer(
                    caller,
                    body.answer(),
                    GateRequest.written(body.comment()),
                    body.migrateBy(),
                    body.leaving(),
                    decisions.now());
            if (news && body.answer() == Answer.OBJECTED) {
                alertOwner(notice.served(), notice.answered().orElseThrow());
            }
        });
        return getNotice(caller, id);
    }

    private void catchUp(NoticeId id) {
        peers.catchUp(notices.find(id).map(NoticeResponse::contract).orElse(null));
    }

    private void alertOwner(NoticeServed served, NoticeAnswered objection) {
        String title = "%s objects: %s".formatted(objection.consumer(), objection.comment());
        notices.tell(
                objection,
                requireNonNull(served.owner()),
                null,
                NoticeContent.of(NoticeKind.ALERT, objection.contract(), objection.cause(), title)
                        .at(NoticeSeverity.WARNING));
    }
}
