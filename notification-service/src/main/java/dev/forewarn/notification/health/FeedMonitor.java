package dev.forewarn.notification.health;

import dev.forewarn.events.id.ContractId;
import dev.forewarn.events.id.Sha256;
import dev.forewarn.events.id.TeamId;
import dev.forewarn.lifecycle.Refusal;
import dev.forewarn.lifecycle.access.Actor;
import dev.forewarn.lifecycle.access.Caller;
import dev.forewarn.lifecycle.access.ProductionKeyPolicy;
import dev.forewarn.lifecycle.consumer.Use;
import dev.forewarn.notification.audit.ContractAudiences;
import dev.forewarn.notification.directory.TeamDirectory;
import dev.forewarn.notification.incident.Feed;
import dev.forewarn.notification.incident.IncidentFact.IncidentOpened;
import dev.forewarn.notification.incident.Incidents;
import dev.forewarn.platform.decision.Decisions;
import dev.forewarn.platform.messaging.PeerServices;
import dev.forewarn.platform.sweep.Sweep;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Applies observations and the passing of time to feeds, and records the incidents and digests that follow. */
@Component
class FeedMonitor implements Sweep {

    private final PeerServices peers;
    private final FeedStateStore store;
    private final MonitoredMajors monitoredMajors;
    private final TeamDirectory directory;
    private final ContractAudiences audiences;
    private final Incidents incidents;
    private final DailyErrorDigests digests;
    private final HealthMeters meters;
    private final Decisions decisions;
    private final Instant listeningSince;

    FeedMonitor(
            FeedStateStore store,
            MonitoredMajors monitoredMajors,
            TeamDirectory directory,
            ContractAudiences audiences,
            Incidents incidents,
            DailyErrorDigests digests,
            HealthMeters meters,
            Decisions decisions,
            HealthSettings settings,
            PeerServices peers) {
        this.peers = peers;
        this.store = store;
        this.monitoredMajors = monitoredMajors;
        this.directory = directory;
        this.audiences = audiences;
        this.incidents = incidents;
        this.digests = digests;
        this.meters = meters;
        this.decisions = decisions;
        this.listeningSince = decisions.now().plus(settings.startGrace());
    }

    /** Takes a caller's observation. That of a key which is not for production is checked, and does not count (P9). */
    Report report(Caller caller, Observation observation) {
        caller.requireVisible(observation.contract());
        if (observation.rejectedRecords() > observation.records()) {
            throw Refusal.invalid("invalid-input", "'rejected' cannot be more than 'records', which includes them.");
        }
        try {
            return take(caller, observation);
        } catch (Refusal perhapsOnStaleData) {
            peers.catchUp();
            return take(caller, observation);
        }
    }

    /** @param changed null for a key that is not for production */
    record Report(Feed feed, FeedStateStore.@Nullable Changed changed) {}

    /** A production key must be the owner's or a reporter's. */
    private Report take(Caller caller, Observation observation) {
        TeamId owner = ownerOf(observation.contract());
        boolean counts = ProductionKeyPolicy.counts(caller.identity());
        if (counts) {
            caller.requireWriting();
            if (!caller.identity().reporter()) {
                caller.requireTeam(owner, "report on the data of " + observation.contract());
            }
        }
        MonitoredMajor monitored = monitoredMajors.live(observation.contract(), observation.major());
        Feed feed = monitored.feed(observation.model());
        return new Report(feed, counts ? observe(monitored, feed, observation, caller.actor()) : null);
    }

    /** Counts an observation once: a repeat has the same id or, without one, the same idempotency key. */
    private FeedStateStore.Changed observe(MonitoredMajor monitored, Feed feed, Observation observation, Actor actor) {
        Actor.Once once = observation.id() == null
                ? actor.once()
                : new Actor.Once(Sha256.of(feed + "\n" + observation.id()), "whatever it says");
        FeedStateStore.Changed changed = store.change(feed, once, feedState -> {
            feedState.watchFrom(decisions.now());
            feedState.promise(monitored.promisesTo(feed));
            feedState.observe(observation);
        });
        if (!changed.repeat()) {
            // The counts are stored, so a failure here must not fail the request. The sweep tries again.
            Sweep.each(List.of(feed), unused -> record(changed.state()));
            meters.count(feed, observation);
        }
        return changed;
    }

    /** Stops monitoring one model of a major, or all of its feeds if {@code model} is null. */
    void stop(Caller caller, ContractId contract, @Nullable Integer major, @Nullable String model) {
        monitoredMajors.require(caller, contract);
        caller.requireTeam(ownerOf(contract), "stop monitoring " + contract);
        Feed named = monitoredMajors.live(contract, major).feed(model);
        String why =
                "is no longer monitored, as %s asked".formatted(caller.actor().name());
        store.watched(contract).stream()
                .map(FeedState::feed)
                .filter(feed -> model == null ? feed.major() == named.major() : feed.equals(named))
                .forEach(feed -> record(
                        store.change(feed, null, state -> state.stop(why)).state()));
    }

    /** Applies a changed major to its feeds. The sweep records the incidents, as an event handler must not wait. */
    void follow(MonitoredMajor monitored) {
        store.watched(monitored.contract()).stream()
                .map(FeedState::feed)
                .filter(feed -> feed.major() == monitored.major())
                .forEach(this::bringUpToDate);
    }

    @Override
    public void sweep() {
        if (!decisions.now().isBefore(listeningSince)) {
            Sweep.each(store.dueBy(decisions.now()), feed -> record(bringUpToDate(feed)));
            store.dropOldReceipts();
        }
    }

    @Override
    public boolean mayHaveWorkBy(Instant time) {
        return !store.dueBy(time).isEmpty();
    }

    private FeedState bringUpToDate(Feed feed) {
        return store.change(feed, null, feedState -> {
                    MonitoredMajor monitored = majorOf(feed);
                    if (monitored.retired()) {
                        feedState.stop("was retired");
                    } else {
                        feedState.promise(monitored.promisesTo(feed));
                    }
                })
                .state();
    }

    private void record(FeedState feedState) {
        Feed feed = feedState.feed();
        List<FeedIncident> unrecorded =
                feedState.incidents().stream().filter(one -> !one.recorded()).toList();
        List<FeedCounts.Day> days = feedState.counts().undigested().stream()
                .filter(day -> !FeedCounts.endOf(day.day()).isAfter(decisions.now()))
                .toList();
        if (unrecorded.isEmpty() && days.isEmpty()) {
            return;
        }
        List<Use> uses = audiences.remaining(feed.contract(), feed.major());
        MonitoredMajor monitored = majorOf(feed);
        TeamId owner = ownerOf(feed.contract());
        for (FeedIncident incident : unrecorded) {
            Symptom symptom = incident.symptom();
            FeedIncident.End end = incident.end();
            if (end == null || !incidents.exists(incident.id())) {
                incidents.open(new IncidentOpened(
                        incident.id(),
                        feed,
                        incident.kind(),
                        feed + " " + symptom.text(),
                        symptom.since(),
                        owner,
                        monitored.affected(uses, feed, symptom.fields())));
            }
            if (end != null) {
                incidents.resolve(incident.id(), feed + " " + end.how(), end.at());
            }
        }
        days.forEach(day ->
                digests.send(feed, day, owner, monitored.affected(uses, feed, ViolationCount.fields(day.errors()))));
        store.change(feed, null, present -> {
            present.recorded(unrecorded);
            days.forEach(day -> present.digested(day.day()));
        });
    }

    private TeamId ownerOf(ContractId contract) {
        return directory.ownerOf(contract).orElseThrow(() -> Refusal.notFound("contract", contract));
    }

    private MonitoredMajor majorOf(Feed feed) {
        return monitoredMajors.find(feed.contract(), feed.major()).orElseThrow();
    }
}
