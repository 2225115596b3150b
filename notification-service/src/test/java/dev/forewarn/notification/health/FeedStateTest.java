package dev.forewarn.notification.health;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.events.EventJson;
import dev.forewarn.events.ServiceLevel;
import dev.forewarn.events.id.ContractId;
import dev.forewarn.notification.incident.Feed;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** The arithmetic of service levels. Each step goes through JSON, as it does in the store. */
class FeedStateTest {

    private static final HealthSettings SETTINGS =
            new HealthSettings(Duration.ofMinutes(15), Duration.ofDays(8), Duration.ZERO);
    private static final Feed FEED = new Feed(new ContractId("orders"), 1, null);

    private FeedState feedState = FeedState.neverObserved(FEED);
    private FeedServiceLevels promises = new FeedServiceLevels(List.of());

    @Test
    void theStoredFieldsKeepTheNamesThatEarlierReleasesWrote() {
        observe("06T20:00", 1, null);

        assertThat(EventJson.MAPPER.valueToTree(feedState).propertyNames())
                .containsExactlyInAnyOrder(
                        "feed",
                        "promises",
                        "promisedSince",
                        "arrivals",
                        "ledger",
                        "volumes",
                        "episodes",
                        "episodesSoFar",
                        "watched");
    }

    @Test
    void availabilityIsBookedToEachDayOfAStall() {
        promise("freshness", "PT1H");
        observe("06T20:00", 1, "06T19:30");
        observe("08T06:00", 1, "08T06:00");
        pass("08T06:30");

        // Stale from 20:30 on the 6th to 06:00 on the 8th: 33.5 of 34.5 hours.
        assertThat(feedState.counts().days())
                .map(day -> FeedHealth.Day.of(day).availability() + " " + day.stale())
                .containsExactly("12.5000 PT3H30M", "0.0000 PT24H", "7.6923 PT6H");
        assertThat(FeedHealth.Availability.of(feedState).percent()).isEqualByComparingTo("2.8985");
    }

    @Test
    void oldStallsLeaveTheWindowAndTheStateStaysSmall() {
        promise("freshness", "P1D");
        observe("06T00:00", 1, null);
        feedState.advanceTo(at("06T00:00").plus(Duration.ofDays(36_500)));
        for (int hour = 0; hour <= 30 * 24; hour++) {
            feedState.advanceTo(feedState.now().plus(Duration.ofHours(1)));
            feedState.observe(observation(1, null, List.of()));
        }

        assertThat(FeedHealth.Availability.of(feedState).percent()).isEqualByComparingTo("100");
        assertThat(feedState.counts().days()).hasSize(30);
        assertThat(feedState.counts().hours()).hasSize(48);
    }

    @Test
    void aDailyLoadIsDueEachMorningOfItsZoneAndALateOneServesOnlyItsOwnDay() {
        promise("freshness", "daily by 06:00 Europe/Berlin");
        observe("06T04:00", 10, "05T22:59");
        assertThat(feedState.dueAt(SETTINGS)).contains(at("07T05:00"));
        pass("07T04:59");
        assertThat(incidents()).isEmpty();

        observe("07T04:59", 10, "05T22:59");
        pass("07T05:00");
        assertThat(incidents()).as("yesterday's data again is no delivery").containsExactly("FRESHNESS 07T05:00 open");

        observe("07T09:00", 10, "06T22:59");
        pass("08T05:00");
        assertThat(incidents()).containsExactly("FRESHNESS 07T05:00 07T09:00", "FRESHNESS 08T05:00 open");
    }

    @Test
    void neitherAHeartbeatNorAMisdatedRowKeepsAFeedFresh() {
        promise("freshness", "PT10M");
        observe("06T09:00", 1, "30T00:00");
        observe("06T09:05", 0, null);
        observe("06T09:09", 0, "30T00:00");
        pass("06T09:10");

        assertThat(incidents()).containsExactly("FRESHNESS 06T09:10 open");
    }

    @Test
    void dataThatIsStaleWhenItIsFirstSeenIsABreachFromThen() {
        promise("freshness", "PT10M");
        observe("06T09:00", 1, "01T00:00");

        assertThat(incidents()).containsExactly("FRESHNESS 06T09:00 open");
    }

    @Test
    void tooFewIsJudgedWhenAWholePeriodEndsAndIsOverOnceEnoughHaveCome() {
        promise("volume", "100 to 200 per hour");
        observe("06T09:30", 5, null);
        observe("06T10:10", 100, null);
        observe("06T11:10", 99, null);
        assertThat(incidents()).isEmpty();

        pass("06T12:00");
        assertThat(feedState.incidents().get(0).symptom().text())
                .isEqualTo(
                        "has too few records: 99 in the period from 2031-01-06 11:00 UTC, and it promises 100 to 200 per hour");
        observe("06T15:10", 99, null);
        observe("06T15:20", 1, null);
        assertThat(incidents()).containsExactly("VOLUME 06T12:00 06T15:20");

        pass("06T19:00");
        assertThat(incidents()).endsWith("VOLUME 06T17:00 open");
    }

    @Test
    void tooManyIsABreachAtOnceUntilAPeriodEndsWithinTheBounds() {
        promise("volume", "at most 200 per hour");
        observe("06T09:30", 200, null);
        assertThat(incidents()).isEmpty();
        observe("06T09:40", 1, null);
        observe("06T10:40", 300, null);
        observe("06T11:40", 200, null);
        assertThat(incidents()).containsExactly("VOLUME 06T09:40 open");

        pass("06T12:00");
        assertThat(incidents()).containsExactly("VOLUME 06T09:40 06T12:00");
    }

    @Test
    void aFaultThatComesAndGoesIsOneIncidentAndSilenceDoesNotEndIt() {
        ViolationCount missing = new ViolationCount("id:required", "id", ViolationCount.Level.CRITICAL, 5L, null);
        step("06T09:00", observation(5, null, List.of(missing)));
        observe("06T09:05", 5, null);
        step("06T09:14", observation(5, null, List.of(missing)));
        observe("06T10:00", 0, null);
        assertThat(incidents()).containsExactly("QUALITY 06T09:00 open");

        observe("06T11:00", 5, null);
        assertThat(incidents()).containsExactly("QUALITY 06T09:00 06T11:00");
    }

    @Test
    void aDailyJobWithOneRejectADayOpensAnIncidentEachDay() {
        ViolationCount missing = new ViolationCount("id:required", "id", ViolationCount.Level.CRITICAL, 1L, null);
        step("06T09:00", observation(1000, null, List.of(missing)));
        pass("06T09:14");
        assertThat(incidents()).containsExactly("QUALITY 06T09:00 open");

        pass("06T09:15");
        step("07T09:00", observation(1000, null, List.of(missing)));
        assertThat(incidents()).containsExactly("QUALITY 06T09:00 06T09:00", "QUALITY 07T09:00 open");
    }

    @Test
    void aMonthsVolumeIsCountedToTheCalendarsEnd() {
        promise("volume", "at most 10 per month");
        observe("01T00:00", 10, null);
        observe("31T23:00", 1, null);

        assertThat(incidents()).containsExactly("VOLUME 31T23:00 open");
    }

    @Test
    void aPromiseThatIsNotUnderstoodIsNotHealthy() {
        promise("freshness", "soon");
        observe("06T09:00", 1, null);

        assertThat(HealthStatus.of(feedState)).isEqualTo(HealthStatus.DEGRADED);
    }

    @Test
    void aFeedThatPromisesNoFreshnessIsNotHealthyForEver() {
        observe("06T09:00", 1, null);
        pass("14T08:59");
        assertThat(HealthStatus.of(feedState)).isEqualTo(HealthStatus.HEALTHY);

        pass("14T09:00");
        assertThat(incidents()).containsExactly("SILENCE 14T09:00 open");
        assertThat(HealthStatus.of(feedState)).isEqualTo(HealthStatus.DEGRADED);
    }

    @Test
    void anEpisodeThatEndsWhileItsStartIsRecordedIsStillDue() {
        promise("freshness", "PT10M");
        observe("06T09:00", 1, "01T00:00");
        List<FeedIncident> beingRecorded = feedState.incidents();
        observe("06T09:01", 1, null);
        feedState.recorded(beingRecorded);
        assertThat(feedState.dueAt(SETTINGS)).contains(at("06T09:01"));

        feedState.recorded(feedState.incidents());
        assertThat(feedState.incidents()).isEmpty();
    }

    @Test
    void rulesBeyondAHundredAreCountedTogether() {
        step(
                "06T09:00",
                observation(
                        9,
                        null,
                        IntStream.range(0, 1000)
                                .mapToObj(i ->
                                        new ViolationCount("rule " + i, null, ViolationCount.Level.WARNING, 2L, null))
                                .toList()));

        assertThat(feedState.counts().recentViolations()).hasSizeLessThanOrEqualTo(101);
        assertThat(ViolationCount.total(feedState.counts().recentViolations())).isEqualTo(2000);
    }

    private void promise(String name, String value) {
        promises = new FeedServiceLevels(List.of(new ServiceLevel(name, null, value)));
    }

    private void observe(String time, long records, @Nullable String newest) {
        step(time, observation(records, newest == null ? null : at(newest), List.of()));
    }

    private void pass(String time) {
        step(time, null);
    }

    private void step(String time, @Nullable Observation observation) {
        feedState.advanceTo(at(time));
        feedState.watchFrom(at(time));
        feedState.promise(promises);
        if (observation != null) {
            feedState.observe(observation);
        }
        feedState.judge(SETTINGS);
        feedState = EventJson.MAPPER.readValue(EventJson.MAPPER.writeValueAsString(feedState), FeedState.class);
    }

    private List<String> incidents() {
        return feedState.incidents().stream()
                .map(one -> "%s %s %s"
                        .formatted(
                                one.kind(),
                                one.symptom().since(),
                                one.end() == null ? "open" : one.end().at())
                        .replaceAll("2031-01-|:00Z", ""))
                .toList();
    }

    private static Observation observation(long records, @Nullable Instant newest, List<ViolationCount> violations) {
        return new Observation(FEED.contract(), 1, null, null, records, null, null, null, newest, violations);
    }

    private static Instant at(String dayAndTime) {
        return Instant.parse("2031-01-" + dayAndTime + ":00Z");
    }
}
