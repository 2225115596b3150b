package dev.forewarn.console.contract;

import static java.util.Objects.requireNonNullElse;

import dev.forewarn.client.Contracts;
import dev.forewarn.client.Finding;
import dev.forewarn.client.Forewarn;
import dev.forewarn.console.frame.Done;
import dev.forewarn.console.frame.Form;
import dev.forewarn.console.frame.FormException;
import dev.forewarn.console.frame.Links;
import dev.forewarn.console.frame.Visit;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestAttribute;
import org.springframework.web.bind.annotation.RequestMapping;

@Controller
@RequestMapping("/ui/contracts/{id}/subscription")
class SubscriptionController {

    @GetMapping
    ResponseEntity<String> show(@RequestAttribute Visit visit, @PathVariable String id) {
        Form form = visit.form();
        Contracts contracts = visit.api().contracts();
        Contracts.Contract contract = contracts.get(id);
        String team = requireNonNullElse(
                form.text("team"), requireNonNullElse(visit.identity().team(), ""));
        String consumer = requireNonNullElse(
                form.text("consumer"), requireNonNullElse(visit.identity().consumer(), ""));
        List<Contracts.Version> live = contract.majors().stream()
                .filter(major -> !major.state().equals("RETIRED"))
                .map(major -> contracts.version(id, major.latest()))
                .toList();
        Optional<Contracts.Subscription> held = contracts
                .subscriptions(id)
                .filter(one -> one.team().equals(team) && one.consumer().equals(consumer))
                .findAny();
        List<Integer> newest = live.stream().map(Contracts.Version::major).max(Integer::compare).stream()
                .toList();
        Contracts.Subscription draft =
                held.orElseGet(() -> new Contracts.Subscription(id, team, consumer, newest, null));
        if (visit.sent("subscribe")) {
            draft = new Contracts.Subscription(id, team, consumer, form.numbers("major"), form.all("field"));
        } else if (form.flag("move")) {
            draft = Move.of(draft, form.number("move"), changesUpTo(visit.api(), draft, form.number("move")));
        }
        return visit.show("contract/subscription", new SubscriptionPage(contract, live, draft, held.isPresent()));
    }

    @PostMapping(params = "do=subscribe")
    ResponseEntity<String> subscribe(@RequestAttribute Visit visit, @PathVariable String id) {
        Form form = visit.form();
        return visit.attempt(
                () -> {
                    if (form.all("major").isEmpty()) {
                        throw new FormException("Choose at least one major.");
                    }
                    visit.api()
                            .contracts()
                            .subscribe(new Contracts.Subscription(
                                    id,
                                    form.required("team"),
                                    form.required("consumer"),
                                    form.numbers("major"),
                                    form.all("field")));
                    return Done.SUBSCRIBED.thenShow(Links.contract(id));
                },
                () -> show(visit, id));
    }

    @PostMapping(params = "do=end")
    ResponseEntity<String> end(@RequestAttribute Visit visit, @PathVariable String id) {
        Form form = visit.form();
        return visit.attempt(
                () -> {
                    visit.api().contracts().unsubscribe(id, form.required("team"), form.required("consumer"));
                    return Done.UNSUBSCRIBED.thenShow(Links.contract(id));
                },
                () -> show(visit, id));
    }

    /** The findings of the versions that lie between a subscription and a later major, oldest first. */
    private static List<Finding> changesUpTo(Forewarn api, Contracts.Subscription from, int major) {
        int oldest = from.majors().stream().min(Integer::compare).orElse(major);
        return api.contracts()
                .versions(from.contract())
                .filter(version -> version.major() > oldest && version.major() <= major)
                .flatMap(version -> Stream.ofNullable(version.proposal()))
                .flatMap(proposal -> api.proposals().get(proposal).findings().stream())
                .toList();
    }
}
