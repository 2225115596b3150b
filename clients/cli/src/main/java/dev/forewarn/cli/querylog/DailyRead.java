package dev.forewarn.cli.querylog;

import java.time.Instant;
import java.util.List;

/**
 * One user's queries of one table on one day. This is all that is sent to the server.
 *
 * @param at the time of the last query
 * @param count the number of queries
 */
record DailyRead(String location, String consumer, List<String> fields, Instant at, long count) {}
