package dev.forewarn.notification.health;

import dev.forewarn.events.id.TeamId;
import dev.forewarn.notification.audit.Audiences;
import dev.forewarn.notification.directory.Directory;
import dev.forewarn.notification.incident.Feed;
import dev.forewarn.notification.incident.IncidentFact.IncidentOpened;
import dev.forewarn.notification.incident.Incidents;
import dev.forewarn.platform.consumer.Use;
import dev.forewarn.platform.decision.Actor;
import dev.forewarn.platform.decision.Decisions;
import dev.forewarn.platform.sweep.Sweep;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Takes observations, lets time pass, and records the incidents and digests that follow from both. */
@Component
class Monitor implements Sweep {

    private final VitalsStore store;
    private final Outlines outlines;
    private final Directory directory;
    private final Audiences audiences;
    private final Incidents incidents;
    private final Digests digests;
    private final Decisions decisions;
    private final Instant listeningSince;

    Monitor(
            VitalsStore store,
            Outlines outlines,
            Directory directory,
            Audiences audiences,
            Incidents incidents,
            Digests digests,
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

    VitalsStore.Changed observe(Outline outline, Feed feed, Observation observation, Actor.@Nullable Once once) {
        VitalsStore.Changed changed = store.change(feed, once, vitals -> {
            vitals.watchFrom(decisions.now());
            vitals.promise(outline.promisesTo(feed));
            vitals.observe(observation);
        });
        // The counts are stored, so a failure from here on is the sweep's to mend, and no reason to send them again.
        Sweep.each(changed.repeat() ? List.of() : List.of(feed), unused -> record(changed.vitals()));
        return changed;
    }

    void stop(Feed feed, Actor actor) {
        record(store.change(
                        feed,
                        null,
                        vitals -> vitals.stop("is no longer monitored, as %s asked".formatted(actor.name())))
                .vitals());
    }

    /** What follows from it is recorded by the next sweep, since a reaction cannot wait for news of the consumers. */
    void follow(Outline outline) {
        store.watched(outline.contract()).stream()
                .map(Vitals::feed)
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

    private Vitals bringUpToDate(Feed feed) {
        return store.change(feed, null, vitals -> {
                    Outline outline = outlineOf(feed);
                    if (outline.retired()) {
                        vitals.stop("was retired");
                    } else {
                        vitals.promise(outline.promisesTo(feed));
                    }
                })
                .vitals();
    }

    private void record(Vitals vitals) {
        Feed feed = vitals.feed();
        List<Episode> news =
                vitals.episodes().stream().filter(one -> !one.recorded()).toList();
        List<Ledger.Day> days = vitals.ledger().undigested().stream()
                .filter(day -> !Ledger.endOf(day.day()).isAfter(decisions.now()))
                .toList();
        if (news.isEmpty() && days.isEmpty()) {
            return;
        }
        List<Use> uses = audiences.remaining(feed.contract(), feed.major());
        Outline outline = outlineOf(feed);
        TeamId owner = directory.ownerOf(feed.contract()).orElseThrow();
        for (Episode episode : news) {
            Symptom symptom = episode.symptom();
            Episode.End end = episode.end();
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
        days.forEach(
                day -> digests.send(feed, day, owner, outline.affected(uses, feed, Violation.fields(day.errors()))));
        store.change(feed, null, present -> {
            present.recorded(news);
            days.forEach(day -> present.digested(day.day()));
        });
    }

    private Outline outlineOf(Feed feed) {
        return outlines.find(feed.contract(), feed.major()).orElseThrow();
    }
}
