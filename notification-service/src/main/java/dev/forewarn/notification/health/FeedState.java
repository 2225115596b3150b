package dev.forewarn.notification.health;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.forewarn.events.IncidentKind;
import dev.forewarn.events.Wording;
import dev.forewarn.events.id.IncidentId;
import dev.forewarn.model.VolumeBounds;
import dev.forewarn.notification.incident.Feed;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The state of one feed since its first observation: its counts, streaks and incidents. It depends only on the
 * observations and the time, and its size is bounded. Its fields are stored as JSON, so their stored names must stay.
 */
@JsonAutoDetect(fieldVisibility = JsonAutoDetect.Visibility.ANY)
final class FeedState {

    private final Feed feed;
    private FeedServiceLevels promises;
    private Instant promisedSince;
    private ArrivalTimes arrivals;

    @JsonProperty("ledger")
    private FeedCounts counts;

    private List<VolumeCount> volumes = List.of();
    private @Nullable BadRecordStreak rejections;
    private @Nullable BadRecordStreak errors;

    @JsonProperty("episodes")
    private List<FeedIncident> incidents = List.of();

    @JsonProperty("episodesSoFar")
    private long incidentsSoFar;

    private boolean watched;

    @JsonCreator
    private FeedState(@JsonProperty("feed") Feed feed) {
        this.feed = feed;
        promises = new FeedServiceLevels(List.of());
        promisedSince = Instant.EPOCH;
        arrivals = ArrivalTimes.from(Instant.EPOCH);
        counts = FeedCounts.from(Instant.EPOCH);
    }

    static FeedState neverObserved(Feed feed) {
        return new FeedState(feed);
    }

    Feed feed() {
        return feed;
    }

    /** Returns false before the first observation, and after monitoring was stopped. */
    boolean watched() {
        return watched;
    }

    FeedServiceLevels promises() {
        return promises;
    }

    ArrivalTimes arrivals() {
        return arrivals;
    }

    FeedCounts counts() {
        return counts;
    }

    List<VolumeCount> volumes() {
        return volumes;
    }

    List<FeedIncident> incidents() {
        return incidents;
    }

    List<FeedIncident> openIncidents() {
        return incidents.stream().filter(FeedIncident::open).toList();
    }

    /** Returns when the data goes stale, or empty if no freshness is promised. */
    Optional<Instant> staleAt() {
        return promises.expiry(arrivals).map(FeedServiceLevels.Expiry::at);
    }

    /** Returns empty if no freshness is promised. */
    Optional<Boolean> fresh() {
        return staleAt().map(time -> !passed(time));
    }

    /** Returns the time that the state has been advanced to. It never goes back, though replicas' clocks differ. */
    Instant now() {
        return counts.until();
    }

    /** Advances the state to this time, under the service levels that it has had so far. */
    void advanceTo(Instant time) {
        if (watched) {
            Instant now = Collections.max(List.of(time, now()));
            counts = counts.upTo(now, staleAt().orElse(null));
            volumes = volumes.stream().map(count -> count.at(now)).toList();
        }
    }

    /** Starts monitoring with empty counts, unless the feed is monitored already. */
    void watchFrom(Instant now) {
        if (!watched) {
            watched = true;
            promises = new FeedServiceLevels(List.of());
            promisedSince = now;
            arrivals = ArrivalTimes.from(now);
            counts = FeedCounts.from(now).upTo(now, null);
            volumes = List.of();
            rejections = null;
            errors = null;
        }
    }

    void promise(FeedServiceLevels present) {
        if (!present.equals(promises)) {
            promises = present;
            promisedSince = now();
            List<VolumeCount> running = volumes;
            volumes = present.targets(VolumeBounds.class).stream()
                    .map(bounds -> running.stream()
                            .filter(count -> count.bounds().sharesPeriodsWith(bounds))
                            .min(Comparator.comparing(count -> !count.bounds().equals(bounds)))
                            .map(count -> count.under(bounds))
                            .orElseGet(() -> VolumeCount.from(bounds, now())))
                    .toList();
        }
    }

    void observe(Observation observation) {
        arrivals = arrivals.after(observation, now());
        counts = counts.plus(observation);
        volumes = volumes.stream()
                .map(count -> count.plus(observation.records(), now()))
                .toList();
        rejections = BadRecordStreak.ofRejections(rejections, observation, now());
        errors = BadRecordStreak.ofErrors(errors, observation, now());
    }

    /** Opens an incident for each kind of promise that is newly broken, and ends those whose promise is kept again. */
    void judge(HealthSettings settings) {
        if (!watched) {
            return;
        }
        rejections = judged(IncidentKind.QUALITY, rejections, settings, "has no more critical violations");
        errors = judged(IncidentKind.ERRORS, errors, settings, "has no more records with many errors");
        Optional<FeedServiceLevels.Expiry> expiry = promises.expiry(arrivals);
        show(
                IncidentKind.FRESHNESS,
                expiry.filter(due -> passed(due.at())).map(this::stale),
                expiry.isPresent() ? "is fresh again" : "no longer promises freshness");
        show(
                IncidentKind.VOLUME,
                volumes.stream()
                        .flatMap(count -> Stream.ofNullable(count.miss()))
                        .map(VolumeCount.Miss::symptom)
                        .findFirst(),
                "is within its volume bounds again");
        show(
                IncidentKind.SILENCE,
                silentAt(settings)
                        .filter(this::passed)
                        .map(since ->
                                new Symptom(since, "has not been observed since " + Wording.of(arrivals.last()), null)),
                "is observed again");
    }

    void stop(String why) {
        watched = false;
        incidents = incidents.stream()
                .map(incident -> incident.open() ? incident.ended(now(), why) : incident)
                .toList();
    }

    /** Notes that the log now has these incidents. One that has changed meanwhile is recorded again later. */
    void recorded(List<FeedIncident> done) {
        incidents = incidents.stream()
                .filter(incident -> incident.open() || !done.contains(incident))
                .map(incident -> done.contains(incident) ? incident.inTheLog() : incident)
                .toList();
    }

    void digested(LocalDate day) {
        counts = counts.digestedThrough(day);
    }

    /** Returns when the sweep must next look at the feed, if nothing is observed until then. */
    Optional<Instant> dueAt(HealthSettings settings) {
        List<Instant> due = new ArrayList<>();
        incidents.stream().filter(incident -> !incident.recorded()).forEach(incident -> due.add(now()));
        counts.undigested().forEach(day -> due.add(FeedCounts.endOf(day.day())));
        if (watched) {
            Stream.of(
                            staleAt().stream(),
                            silentAt(settings).stream(),
                            volumes.stream().map(VolumeCount::end),
                            Stream.concat(Stream.ofNullable(rejections), Stream.ofNullable(errors))
                                    .flatMap(streak -> Stream.ofNullable(streak.overAt(settings.quietPeriod()))))
                    .flatMap(times -> times)
                    .filter(time -> !passed(time))
                    .forEach(due::add);
        }
        return due.stream().min(Comparator.naturalOrder());
    }

    /** Updates a streak's incident. It is dated as ending when the good records began, not after the quiet period. */
    private @Nullable BadRecordStreak judged(
            IncidentKind kind, @Nullable BadRecordStreak streak, HealthSettings settings, String how) {
        if (streak == null) {
            return null;
        }
        Instant over = streak.overAt(settings.quietPeriod());
        if (over != null && passed(over)) {
            end(kind, streak.end(), how);
            return null;
        }
        show(kind, Optional.of(streak.symptom()), how);
        return streak;
    }

    private void show(IncidentKind kind, Optional<Symptom> symptom, String otherwise) {
        if (symptom.isEmpty()) {
            end(kind, now(), otherwise);
        } else if (openIncidents().stream().anyMatch(incident -> incident.kind() == kind)) {
            change(kind, incident -> incident.showing(symptom.get()));
        } else {
            incidentsSoFar++;
            IncidentId id =
                    IncidentId.causedBy(feed, incidentsSoFar, symptom.get().since());
            incidents = Stream.concat(
                            incidents.stream(), Stream.of(new FeedIncident(id, kind, symptom.get(), null, false)))
                    .toList();
        }
    }

    private void end(IncidentKind kind, Instant at, String how) {
        change(kind, incident -> incident.ended(at, how));
    }

    private void change(IncidentKind kind, UnaryOperator<FeedIncident> change) {
        incidents = incidents.stream()
                .map(incident -> incident.open() && incident.kind() == kind ? change.apply(incident) : incident)
                .toList();
    }

    private Symptom stale(FeedServiceLevels.Expiry expiry) {
        Instant newest = arrivals.newest();
        String data = newest == null
                ? "no data has come since " + Wording.of(arrivals.first())
                : "its newest data is from " + Wording.of(newest);
        return new Symptom(
                Collections.max(List.of(expiry.at(), promisedSince)),
                "is stale: %s, and it promises data %s".formatted(data, expiry.promise()),
                null);
    }

    private Optional<Instant> silentAt(HealthSettings settings) {
        return promises.freshness().isEmpty()
                ? Optional.of(arrivals.last().plus(settings.longestSilence()))
                : Optional.empty();
    }

    private boolean passed(Instant time) {
        return !time.isAfter(now());
    }
}
