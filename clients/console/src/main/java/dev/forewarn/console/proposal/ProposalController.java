package dev.forewarn.console.proposal;

import static java.util.Objects.requireNonNull;

import dev.forewarn.client.Passage;
import dev.forewarn.client.Proposals;
import dev.forewarn.console.frame.Done;
import dev.forewarn.console.frame.Form;
import dev.forewarn.console.frame.Links;
import dev.forewarn.console.frame.Visit;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestAttribute;
import org.springframework.web.bind.annotation.RequestMapping;

@Controller
@RequestMapping("/ui/proposals")
class ProposalController {
    private static final int MOST_CLOSED = 50;

    record Listing(List<Proposals.Proposal> open, List<Proposals.Proposal> closed) {}

    @GetMapping
    ResponseEntity<String> list(@RequestAttribute Visit visit) {
        List<Proposals.Proposal> all =
                visit.api().proposals().list(null, null, null).toList();
        return visit.show(
                "proposal/proposals",
                new Listing(
                        all.stream()
                                .filter(proposal -> proposal.closedAt() == null)
                                .toList(),
                        all.stream()
                                .filter(proposal -> proposal.closedAt() != null)
                                .sorted(Comparator.comparing(
                                        proposal -> requireNonNull(proposal.closedAt()), Comparator.reverseOrder()))
                                .limit(MOST_CLOSED)
                                .toList()));
    }

    @GetMapping("/{id}")
    ResponseEntity<String> show(@RequestAttribute Visit visit, @PathVariable String id) {
        return visit.show("proposal/proposal", ProposalPage.load(visit.api(), id));
    }

    /** The form names the content that its page showed, so an amendment made since is never published unseen. */
    @PostMapping(path = "/{id}", params = "do=publish")
    ResponseEntity<String> publish(@RequestAttribute Visit visit, @PathVariable String id) {
        Form form = visit.form();
        return act(visit, id, proposals -> {
            Passage passage = form.passage();
            return proposals.publish(id, passage, form.text("source")).state().equals("PUBLISHED")
                    ? Done.PUBLISHED
                    : Done.SCHEDULED;
        });
    }

    @PostMapping(path = "/{id}", params = "do=extend")
    ResponseEntity<String> extend(@RequestAttribute Visit visit, @PathVariable String id) {
        Form form = visit.form();
        return act(visit, id, proposals -> {
            Duration by = Duration.ofDays(form.number("days"));
            proposals.extend(id, new Proposals.Extension(null, by, form.text("team"), null, form.text("reason")));
            return Done.EXTENDED;
        });
    }

    @PostMapping(path = "/{id}", params = "do=withdraw")
    ResponseEntity<String> withdraw(@RequestAttribute Visit visit, @PathVariable String id) {
        return act(visit, id, proposals -> {
            proposals.withdraw(id, visit.form().text("reason"));
            return Done.WITHDRAWN;
        });
    }

    private ResponseEntity<String> act(Visit visit, String id, Function<Proposals, Done> action) {
        return visit.attempt(
                () -> action.apply(visit.api().proposals()).thenShow(Links.proposal(id)), () -> show(visit, id));
    }
}
