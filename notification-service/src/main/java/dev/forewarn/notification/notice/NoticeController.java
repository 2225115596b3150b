package dev.forewarn.notification.notice;

import dev.forewarn.events.id.NoticeId;
import dev.forewarn.lifecycle.access.Caller;
import dev.forewarn.platform.view.Page;
import dev.forewarn.platform.view.Paging;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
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
record NoticeController(NoticeActions actions) {

    /** @param count of the team's open notices, without those of unclaimed readers */
    record Unanswered(long count) {}

    @GetMapping
    @Operation(
            summary =
                    "List notices, oldest first. With no team, contract, proposal or deprecation, it is the caller's own inbox.")
    Page<NoticeResponse> listNotices(
            Caller caller, @ParameterObject Inboxes.Query query, @ParameterObject Paging paging) {
        return actions.page(caller, query, paging);
    }

    @GetMapping("/unanswered")
    @Operation(summary = "Count the notices that wait for the caller's team. This does not count as being shown them.")
    Unanswered countUnansweredNotices(Caller caller) {
        return new Unanswered(actions.countUnanswered(caller.team()));
    }

    @GetMapping("/{id}")
    @Operation(summary = "Show a notice")
    NoticeResponse getNotice(Caller caller, @PathVariable NoticeId id) {
        return actions.get(caller, id);
    }

    @PostMapping("/{id}/answers")
    @Operation(summary = "Answer a notice, as its consumer's team")
    NoticeResponse answerNotice(
            Caller caller, @PathVariable NoticeId id, @Valid @RequestBody AnswerPolicy.AnswerRequest body) {
        return actions.answer(caller, id, body);
    }
}
