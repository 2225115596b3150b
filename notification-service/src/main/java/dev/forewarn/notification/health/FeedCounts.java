package dev.forewarn.notification.health;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A feed's counts for the last 30 days and the last 48 hours, in UTC, oldest first. They cover the time up to
 * {@code until}.
 *
 * @param digested the last day whose digest of errors was sent
 */
record FeedCounts(Instant until, List<Day> days, List<Hour> hours, LocalDate digested) {

    static final int DAYS = 30;
    static final int HOURS = 48;
    static final int DAYS_WITH_RULES = 7;

    /** @param monitored how long a freshness promise was watched; the data was {@code stale} for part of that */
    record Day(
            LocalDate day,
            long records,
            long rejected,
            Duration monitored,
            Duration stale,
            List<ViolationCount> violations) {

        List<ViolationCount> errors() {
            return ViolationCount.of(ViolationCount.Level.ERROR, violations);
        }
    }

    record Hour(Instant hour, long records, long rejected) {}

    static FeedCounts from(Instant now) {
        return new FeedCounts(now, List.of(), List.of(), dayOf(now).minusDays(1));
    }

    /** Advances the counts to now. {@code staleAt} is when the data goes stale, or null if no freshness is promised. */
    FeedCounts upTo(Instant now, @Nullable Instant staleAt) {
        LocalDate today = dayOf(now);
        Map<LocalDate, Day> known = days.stream().collect(Collectors.toMap(Day::day, day -> day));
        LocalDate first = Collections.max(
                List.of(days.isEmpty() ? dayOf(until) : days.get(0).day(), today.minusDays(DAYS - 1)));
        List<Day> booked = first.datesUntil(today.plusDays(1))
                .map(date -> known.getOrDefault(date, new Day(date, 0, 0, Duration.ZERO, Duration.ZERO, List.of())))
                .map(day -> booked(day, now, staleAt))
                .toList();
        Instant firstHour = now.truncatedTo(ChronoUnit.HOURS).minus(Duration.ofHours(HOURS - 1));
        return new FeedCounts(
                now,
                booked,
                hours.stream().filter(hour -> !hour.hour().isBefore(firstHour)).toList(),
                digested);
    }

    /** Adds an observation to the day and hour of {@code until}. */
    FeedCounts plus(Observation observation) {
        long records = observation.records();
        long rejected = observation.rejectedRecords();
        List<Day> newDays = new ArrayList<>(days);
        Day day = newDays.remove(days.size() - 1);
        newDays.add(new Day(
                day.day(),
                day.records() + records,
                day.rejected() + rejected,
                day.monitored(),
                day.stale(),
                ViolationCount.summed(Stream.concat(day.violations().stream(), observation.broken().stream()))));
        List<Hour> newHours = new ArrayList<>(hours);
        Hour hour = new Hour(until.truncatedTo(ChronoUnit.HOURS), 0, 0);
        if (!hours.isEmpty() && hours.get(hours.size() - 1).hour().equals(hour.hour())) {
            hour = newHours.remove(hours.size() - 1);
        }
        newHours.add(new Hour(hour.hour(), hour.records() + records, hour.rejected() + rejected));
        return new FeedCounts(until, newDays, newHours, digested);
    }

    Duration monitored() {
        return days.stream().map(Day::monitored).reduce(Duration.ZERO, Duration::plus);
    }

    Duration stale() {
        return days.stream().map(Day::stale).reduce(Duration.ZERO, Duration::plus);
    }

    /** The share of the monitored time in which the data was fresh, rounded down so that it never flatters. */
    static @Nullable BigDecimal percentFresh(Duration monitored, Duration stale) {
        return monitored.isZero()
                ? null
                : BigDecimal.valueOf(monitored.minus(stale).toMillis() * 100)
                        .divide(BigDecimal.valueOf(monitored.toMillis()), 4, RoundingMode.DOWN);
    }

    List<ViolationCount> recentViolations() {
        return ViolationCount.summed(days.stream()
                .skip(Math.max(0, days.size() - DAYS_WITH_RULES))
                .flatMap(day -> day.violations().stream()));
    }

    /** Returns the days with errors whose digest has not been sent, today included. */
    List<Day> undigested() {
        return days.stream()
                .filter(day -> day.day().isAfter(digested) && !day.errors().isEmpty())
                .toList();
    }

    FeedCounts digestedThrough(LocalDate day) {
        return day.isAfter(digested) ? new FeedCounts(until, days, hours, day) : this;
    }

    static Instant endOf(LocalDate day) {
        return day.plusDays(1).atStartOfDay().toInstant(ZoneOffset.UTC);
    }

    private Day booked(Day day, Instant now, @Nullable Instant staleAt) {
        boolean rulesKept = day.day().isAfter(dayOf(now).minusDays(DAYS_WITH_RULES))
                || (day.day().isAfter(digested) && !day.errors().isEmpty());
        return new Day(
                day.day(),
                day.records(),
                day.rejected(),
                staleAt == null ? day.monitored() : day.monitored().plus(partOf(day.day(), until, now)),
                staleAt == null
                        ? day.stale()
                        : day.stale().plus(partOf(day.day(), Collections.max(List.of(until, staleAt)), now)),
                rulesKept ? day.violations() : List.of());
    }

    private static Duration partOf(LocalDate day, Instant from, Instant to) {
        Duration part = Duration.between(
                Collections.max(List.of(from, endOf(day.minusDays(1)))), Collections.min(List.of(to, endOf(day))));
        return part.isNegative() ? Duration.ZERO : part;
    }

    private static LocalDate dayOf(Instant time) {
        return LocalDate.ofInstant(time, ZoneOffset.UTC);
    }
}
