package dev.forewarn.console.contract;

import static java.util.Objects.requireNonNullElse;

import dev.forewarn.client.Contracts;
import dev.forewarn.client.Finding;
import dev.forewarn.client.Forewarn;
import dev.forewarn.console.web.Confirmation;
import dev.forewarn.console.web.Links;
import dev.forewarn.console.web.PageContext;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotEmpty;
import jakarta.validation.constraints.NotNull;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;

@Controller
@RequestMapping("/ui/contracts/{id}/subscription")
class SubscriptionPageController {

    record SubscriptionForm(
            @NotNull String team,
            @NotNull String consumer,

            @NotEmpty(message = "Choose at least one major.")
            List<@NotNull Integer> major,

            List<String> field) {
        SubscriptionForm {
            major = requireNonNullElse(major, List.of());
            field = requireNonNullElse(field, List.of());
        }
    }

    /** @param form not validated here, as it holds only what a link or a refused form has filled in */
    @GetMapping
    ResponseEntity<String> show(
            PageContext context, @PathVariable String id, SubscriptionForm form, @RequestParam @Nullable Integer move) {
        Contracts contracts = context.api().contracts();
        Contracts.Contract contract = contracts.get(id);
        String team = requireNonNullElse(
                form.team(), requireNonNullElse(context.identity().team(), ""));
        String consumer = requireNonNullElse(
                form.consumer(), requireNonNullElse(context.identity().consumer(), ""));
        List<Contracts.Version> live = contract.majors().stream()
                .filter(major -> !major.state().equals("RETIRED"))
                .map(major -> contracts.version(id, major.latest()))
                .toList();
        Optional<Contracts.Subscription> existing = contracts
                .subscriptions(id)
                .filter(subscription -> subscription.team().equals(team)
                        && subscription.consumer().equals(consumer))
                .findAny();
        List<Integer> newest = live.stream().map(Contracts.Version::major).max(Integer::compare).stream()
                .toList();
        Contracts.Subscription draft =
                existing.orElseGet(() -> new Contracts.Subscription(id, team, consumer, newest, null));
        if (context.refused("subscribe")) {
            draft = new Contracts.Subscription(id, team, consumer, form.major(), form.field());
        } else if (move != null) {
            draft = MovedSubscription.of(draft, move, changesUpTo(context.api(), draft, move));
        }
        return context.render(
                "contract/subscription", new SubscriptionPage(contract, live, draft, existing.isPresent()));
    }

    @PostMapping(params = "do=subscribe")
    ResponseEntity<String> subscribe(Forewarn api, @PathVariable String id, @Valid SubscriptionForm form) {
        api.contracts()
                .subscribe(new Contracts.Subscription(id, form.team(), form.consumer(), form.major(), form.field()));
        return Confirmation.SUBSCRIBED.redirectTo(Links.contract(id));
    }

    @PostMapping(params = "do=end")
    ResponseEntity<String> end(
            Forewarn api, @PathVariable String id, @RequestParam String team, @RequestParam String consumer) {
        api.contracts().unsubscribe(id, team, consumer);
        return Confirmation.UNSUBSCRIBED.redirectTo(Links.contract(id));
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
