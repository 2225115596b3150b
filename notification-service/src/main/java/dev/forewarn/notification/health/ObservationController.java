package dev.forewarn.notification.health;

import dev.forewarn.events.id.ContractId;
import dev.forewarn.events.id.IncidentId;
import dev.forewarn.events.id.Sha256;
import dev.forewarn.events.id.TeamId;
import dev.forewarn.notification.directory.Directory;
import dev.forewarn.notification.incident.Feed;
import dev.forewarn.platform.access.Caller;
import dev.forewarn.platform.decision.Actor;
import dev.forewarn.platform.decision.Refusal;
import dev.forewarn.platform.messaging.Peers;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/observations")
@Tag(name = "Health")
class ObservationController {

    private final Monitor monitor;
    private final VitalsStore store;
    private final Outlines outlines;
    private final Directory directory;
    private final HealthMeters meters;
    private final Peers peers;

    ObservationController(
            Monitor monitor,
            VitalsStore store,
            Outlines outlines,
            Directory directory,
            HealthMeters meters,
            Peers peers) {
        this.monitor = monitor;
        this.store = store;
        this.outlines = outlines;
        this.directory = directory;
        this.meters = meters;
        this.peers = peers;
    }

    /**
     * @param counted false for a repeat, and for a key that is not for production
     * @param status none for a key that is not for production
     * @param incidents those that are open on its feed
     */
    record ObservationAnswer(
            ContractId contract,
            int major,
            @Nullable String model,
            boolean counted,
            @Nullable Status status,
            List<IncidentId> incidents) {}

    @PostMapping
    @ResponseStatus(HttpStatus.ACCEPTED)
    @Operation(summary = "Report counts of a contract's data, as its owner. The first report starts the monitoring.")
    ObservationAnswer observe(Caller caller, @Valid @RequestBody Observation body) {
        caller.requireSight(body.contract());
        if (body.rejectedRecords() > body.records()) {
            throw Refusal.invalid("invalid-input", "'rejected' cannot be more than 'records', which includes them.");
        }
        try {
            return take(caller, body, outlineFor(caller, body));
        } catch (Refusal unlessNewsIsOnItsWay) {
            peers.catchUp();
            return take(caller, body, outlineFor(caller, body));
        }
    }

    @DeleteMapping
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Stop monitoring until the next observation, as the owner. Open incidents are resolved.")
    void stopMonitoring(
            Caller caller,
            @RequestParam ContractId contract,
            @RequestParam(required = false) @Nullable Integer major,
            @RequestParam(required = false) @Nullable String model) {
        caller.requireSight(contract);
        peers.catchUp();
        caller.requireTeam(ownerOf(contract), "stop monitoring " + contract);
        Outline outline = outlines.live(contract, major);
        Feed named = outline.feed(model);
        store.watched(contract).stream()
                .map(Vitals::feed)
                .filter(feed -> model == null ? feed.major() == outline.major() : feed.equals(named))
                .forEach(feed -> monitor.stop(feed, caller.actor()));
    }

    private Outline outlineFor(Caller caller, Observation body) {
        TeamId owner = ownerOf(body.contract());
        if (caller.identity().production()) {
            caller.requireWriting();
            if (!caller.identity().reporter()) {
                caller.requireTeam(owner, "report on the data of " + body.contract());
            }
        }
        return outlines.live(body.contract(), body.major());
    }

    private ObservationAnswer take(Caller caller, Observation body, Outline outline) {
        Feed feed = outline.feed(body.model());
        if (!caller.identity().production()) {
            return new ObservationAnswer(feed.contract(), feed.major(), feed.model(), false, null, List.of());
        }
        Actor.Once once = body.id() == null
                ? caller.actor().once()
                : new Actor.Once(Sha256.of(feed + "\n" + body.id()), "whatever it says");
        VitalsStore.Changed changed = monitor.observe(outline, feed, body, once);
        if (!changed.repeat()) {
            meters.count(feed, body);
        }
        return new ObservationAnswer(
                feed.contract(),
                feed.major(),
                feed.model(),
                !changed.repeat(),
                Status.of(changed.vitals()),
                FeedHealth.openIncidents(changed.vitals()));
    }

    private TeamId ownerOf(ContractId contract) {
        return directory.ownerOf(contract).orElseThrow(() -> Refusal.notFound("contract", contract));
    }
}
