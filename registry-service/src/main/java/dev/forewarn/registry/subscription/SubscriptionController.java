package dev.forewarn.registry.subscription;

import static java.util.Objects.requireNonNull;

import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.events.id.ContractId;
import dev.forewarn.events.id.TeamId;
import dev.forewarn.lifecycle.access.Caller;
import dev.forewarn.lifecycle.consumer.ConsumerRoster;
import dev.forewarn.platform.view.Page;
import dev.forewarn.platform.view.Paging;
import dev.forewarn.registry.contract.Contracts;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotEmpty;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/contracts/{contract}/subscriptions")
@Tag(name = "Subscriptions")
class SubscriptionController {
    private final Subscriptions subscriptions;
    private final Contracts contracts;

    SubscriptionController(Subscriptions subscriptions, Contracts contracts) {
        this.subscriptions = subscriptions;
        this.contracts = contracts;
    }

    /** @param fields left out or empty, it uses all */
    record SubscriptionRequest(
            @NotEmpty List<@NotNull Integer> majors,
            @Nullable List<@NotBlank @Size(max = 2000) String> fields) {}

    record SubscriptionResponse(
            ContractId contract,
            TeamId team,
            String consumer,
            List<Integer> majors,
            @Nullable List<String> fields) {
        static SubscriptionResponse of(
                ContractId contract, ConsumerId consumer, ConsumerRoster.Subscription subscription) {
            return new SubscriptionResponse(
                    contract,
                    requireNonNull(consumer.team()),
                    consumer.name(),
                    subscription.majors(),
                    subscription.fields());
        }
    }

    @GetMapping
    @Operation(summary = "List a contract's subscriptions")
    Page<SubscriptionResponse> listSubscriptions(
            Caller caller, @PathVariable("contract") ContractId id, @ParameterObject Paging paging) {
        caller.requireVisible(id);
        Map<ConsumerId, ConsumerRoster.Subscription> all =
                contracts.ask(id, contract -> contract.roster().subscriptions());
        return paging.of(all.entrySet(), entry -> entry.getKey().toString())
                .map(entry -> SubscriptionResponse.of(id, entry.getKey(), entry.getValue()));
    }

    @PutMapping("/{team}/{consumer}")
    @Operation(summary = "Declare which majors and fields a consumer uses")
    ResponseEntity<SubscriptionResponse> subscribe(
            Caller caller,
            @PathVariable("contract") ContractId id,
            @PathVariable TeamId team,
            @PathVariable String consumer,
            @Valid @RequestBody SubscriptionRequest body) {
        ConsumerId subscriber = authorised(caller, id, team, consumer);
        List<String> fields = body.fields() == null
                        || body.fields().isEmpty()
                        || body.fields().contains(ConsumerRoster.ALL_FIELDS)
                ? null
                : body.fields().stream().distinct().toList();
        ConsumerRoster.Subscription wanted = new ConsumerRoster.Subscription(
                body.majors().stream().distinct().sorted().toList(), fields);
        HttpHeaders warnings = subscriptions.put(caller.actor(), id, subscriber, wanted);
        return ResponseEntity.ok().headers(warnings).body(SubscriptionResponse.of(id, subscriber, wanted));
    }

    @DeleteMapping("/{team}/{consumer}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "End a subscription")
    void unsubscribe(
            Caller caller,
            @PathVariable("contract") ContractId id,
            @PathVariable TeamId team,
            @PathVariable String consumer) {
        subscriptions.end(caller.actor(), id, authorised(caller, id, team, consumer));
    }

    private static ConsumerId authorised(Caller caller, ContractId id, TeamId team, String consumer) {
        if (!caller.admin()) {
            caller.requireConsumer(team, consumer, "change its subscriptions");
        }
        caller.requireVisible(id);
        return new ConsumerId(team, consumer);
    }
}
