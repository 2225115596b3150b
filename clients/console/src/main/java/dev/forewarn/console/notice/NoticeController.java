package dev.forewarn.console.notice;

import static java.util.Objects.requireNonNullElse;

import dev.forewarn.client.Contracts;
import dev.forewarn.client.Deprecations;
import dev.forewarn.client.Forewarn;
import dev.forewarn.client.Notices;
import dev.forewarn.console.frame.Done;
import dev.forewarn.console.frame.Form;
import dev.forewarn.console.frame.FormException;
import dev.forewarn.console.frame.Links;
import dev.forewarn.console.frame.Visit;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestAttribute;

@Controller
class NoticeController {
    private static final int MOST_PAST = 50;

    /**
     * @param team none where an admin sees all teams
     * @param open those that wait for an answer, the most urgent first
     * @param past news and closed notices, the newest first
     */
    record Inbox(
            @Nullable String team,
            List<Notices.Notice> open,
            List<Notices.Notice> answered,
            List<Notices.Notice> past) {}

    /** @param successor the major that the consumer can move to now */
    record NoticePage(
            Notices.Notice notice,
            String owner,
            @Nullable String summary,
            @Nullable Integer successor) {}

    @GetMapping("/ui/inbox")
    ResponseEntity<String> inbox(@RequestAttribute Visit visit) {
        String team = visit.form().flag("team")
                ? visit.form().text("team")
                : visit.identity().team();
        List<Notices.Notice> all = new ArrayList<>(visit.api()
                .notices()
                .list(new Notices.Query(team, null, null, null, null, null, null))
                .toList());
        Collections.reverse(all);
        return visit.show(
                "notice/inbox",
                new Inbox(
                        team,
                        byDeadline(all, "OPEN"),
                        byDeadline(all, "ANSWERED"),
                        all.stream()
                                .filter(notice -> List.of("CLOSED", "SENT").contains(notice.state()))
                                .limit(MOST_PAST)
                                .toList()));
    }

    @GetMapping("/ui/notices/{id}")
    ResponseEntity<String> show(@RequestAttribute Visit visit, @PathVariable String id) {
        Forewarn api = visit.api();
        Notices.Notice notice = api.notices().get(id);
        Contracts.Contract contract = api.contracts().get(notice.contract());
        String summary = notice.proposal() == null
                ? null
                : api.proposals().get(notice.proposal()).summary();
        Integer successor = null;
        if (notice.deprecation() != null) {
            Deprecations.Deprecation deprecation = api.deprecations().get(notice.deprecation());
            summary = deprecation.reason();
            successor = contract.majors().stream()
                    .filter(major ->
                            deprecation.field() == null && major.state().equals("ACTIVE"))
                    .map(Contracts.Major::major)
                    .filter(major -> major > deprecation.major())
                    .max(Integer::compare)
                    .orElse(null);
        }
        return visit.show("notice/notice", new NoticePage(notice, contract.owner(), summary, successor));
    }

    @PostMapping("/ui/notices/{id}")
    ResponseEntity<String> answer(@RequestAttribute Visit visit, @PathVariable String id) {
        Form form = visit.form();
        return visit.attempt(
                () -> {
                    Notices.Answer answer = form.choice("answer", Notices.Answer.class);
                    if (answer == Notices.Answer.OBJECTED && !form.flag("comment")) {
                        throw new FormException("An objection needs a reason. Write it in the comment.");
                    }
                    Instant migrateBy = answer == Notices.Answer.ACKNOWLEDGED ? form.endOf("migrateBy") : null;
                    if (answer == Notices.Answer.READY && form.flag("leaving")) {
                        visit.api().notices().leave(id, form.text("comment"));
                    } else {
                        visit.api().notices().answer(id, answer, form.text("comment"), migrateBy);
                    }
                    return Done.ANSWERED.thenShow(Links.notice(id));
                },
                () -> show(visit, id));
    }

    private static List<Notices.Notice> byDeadline(List<Notices.Notice> notices, String state) {
        return notices.stream()
                .filter(notice -> notice.state().equals(state))
                .sorted(Comparator.comparing(notice -> requireNonNullElse(notice.deadline(), Instant.MAX)))
                .toList();
    }
}
