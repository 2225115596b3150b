package dev.forewarn.simulation.oracle;

/** A consumer is written {@code team/name}. No two share a name, so a name outlasts a transfer or a claim. */
public final class Consumers {
    public static final String EXTERNAL_TEAM = "partner";
    public static final String UNCLAIMED = "?";

    private Consumers() {}

    public static String teamOf(String consumer) {
        return consumer.substring(0, consumer.indexOf('/'));
    }

    public static String nameOf(String consumer) {
        return consumer.substring(consumer.indexOf('/') + 1);
    }

    static boolean external(String consumer) {
        return teamOf(consumer).equals(EXTERNAL_TEAM);
    }

    /** A transfer may add a suffix after a dash. */
    static boolean same(String one, String other) {
        return nameOf(one).split("-")[0].equals(nameOf(other).split("-")[0]);
    }
}
