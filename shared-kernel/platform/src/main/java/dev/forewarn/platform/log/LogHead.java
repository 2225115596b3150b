package dev.forewarn.platform.log;

/** The end of a log: its last commit, that commit's last event, and its hash. */
public record LogHead(long commit, long event, String hash) {
    static final LogHead EMPTY = new LogHead(0, 0, "");
}
