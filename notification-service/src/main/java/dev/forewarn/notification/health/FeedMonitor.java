package dev.forewarn.notification.health;

import dev.forewarn.events.id.TeamId;
import dev.forewarn.lifecycle.access.Actor;
import dev.forewarn.lifecycle.consumer.Use;
import dev.forewarn.notification.audit.ContractAudiences;
import dev.forewarn.notification.directory.TeamDirectory;
import dev.forewarn.notification.incident.Feed;
import dev.forewarn.notification.incident.IncidentFact.IncidentOpened;
import dev.forewarn.notification.incident.Incidents;
import dev.forewarn.platform.decision.Decisions;
import dev.forewarn.platform.sweep.Sweep;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Applies observations and the passing of time to feeds, and records the incidents and digests that follow. */
@Component
class FeedMonitor implements Sweep {

    private final FeedStateStore store;
    private final MonitoredMajors outlines;
    private final TeamDirectory directory;
    private final ContractAudiences audiences;
    private final Incidents incidents;
    private final DailyErrorDigests digests;
    private final Decisions decisions;
    private final Instant listeningSince;

    FeedMonitor(
            FeedStateStore store,
            MonitoredMajors outlines,
            TeamDirectory directory,
            ContractAudiences audiences,
            Incidents incidents,
            DailyErrorDigests digests,
            Decisions decisions,
            HealthSettings settings) {
        this.store = store;
        this.outlines = outlines;
        this.directory = directory;
        this.audiences = audiences;
        this.incidents = incidents;
        this.digests = digests;
        this.decisions = decisions;
        this.listeningSince = decisions.now().plus(settings.startGrace());
    }

    FeedStateStore.Changed observe(
            MonitoredMajor outline, Feed feed, Observation observation, Actor.@Nullable Once once) {
        FeedStateStore.Changed changed = store.change(feed, once, feedState -> {
            feedState.watchFrom(decisions.now());
            feedState.promise(outline.promisesTo(feed));
            feedState.observe(observation);
        });
        // The counts are stored, so a failure here must not fail the request. The sweep tries again.
        Sweep.each(changed.repeat() ? List.of() : List.of(feed), unused -> record(changed.vitals()));
        return changed;
    }

    void stop(Feed feed, Actor actor) {
        record(store.change(
                        feed,
                        null,
                        feedState -> feedState.stop("is no longer monitored, as %s asked".formatted(actor.name())))
                .vitals());
    }

    /** Applies a changed major to its feeds. The sweep records the incidents, as an event handler must not wait. */
    void follow(MonitoredMajor outline) {
        store.watched(outline.contract()).stream()
                .map(FeedState::feed)
                .filter(feed -> feed.major() == outline.major())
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
                    MonitoredMajor outline = outlineOf(feed);
                    if (outline.retired()) {
                        feedState.stop("was retired");
                    } else {
                        feedState.promise(outline.promisesTo(feed));
                    }
                })
                .vitals();
    }

    private void record(FeedState feedState) {
        Feed feed = feedState.feed();
        List<FeedIncident> news =
                feedState.episodes().stream().filter(one -> !one.recorded()).toList();
        List<FeedCounts.Day> days = feedState.ledger().undigested().stream()
                .filter(day -> !FeedCounts.endOf(day.day()).isAfter(decisions.now()))
                .toList();
        if (news.isEmpty() && days.isEmpty()) {
            return;
        }
        List<Use> uses = audiences.remaining(feed.contract(), feed.major());
        MonitoredMajor outline = outlineOf(feed);
        TeamId owner = directory.ownerOf(feed.contract()).orElseThrow();
        for (FeedIncident episode : news) {
            Symptom symptom = episode.symptom();
            FeedIncident.End end = episode.end();
            if (end == null || !incidents.exists(episode.id())) {
                incidents.open(new IncidentOpened(
                        episode.id(),
                        feed,
                        episode.kind(),
                        feed + " " + symptom.text(),
                        symptom.since(),
                        owner,
                        outline.affected(uses, feed, symptom.fields())));
            }
            if (end != null) {
                incidents.resolve(episode.id(), feed + " " + end.how(), end.at());
            }
        }
        days.forEach(day ->
                digests.send(feed, day, owner, outline.affected(uses, feed, ViolationCount.fields(day.errors()))));
        store.change(feed, null, present -> {
            present.recorded(news);
            days.forEach(day -> present.digested(day.day()));
        });
    }

    private MonitoredMajor outlineOf(Feed feed) {
        return outlines.find(feed.contract(), feed.major()).orElseThrow();
    }
}
