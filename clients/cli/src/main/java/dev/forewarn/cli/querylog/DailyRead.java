package dev.forewarn.cli.querylog;

import java.time.Instant;
import java.util.List;

/**
 * All that leaves the machine about one user's queries of one table on one day.
 *
 * @param at the last of them
 * @param count how many there were
 */
record DailyRead(String location, String consumer, List<String> fields, Instant at, long count) {}
