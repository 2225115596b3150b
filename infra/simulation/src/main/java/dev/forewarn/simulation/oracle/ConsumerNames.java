package dev.forewarn.simulation.oracle;

/** Splits consumers written as {@code team/name}. The name identifies one across transfers and claims. */
public final class ConsumerNames {
    public static final String EXTERNAL_TEAM = "partner";
    public static final String UNCLAIMED = "?";

    private ConsumerNames() {}

    public static String teamOf(String consumer) {
        return consumer.substring(0, consumer.indexOf('/'));
    }

    public static String nameOf(String consumer) {
        return consumer.substring(consumer.indexOf('/') + 1);
    }

    static boolean external(String consumer) {
        return teamOf(consumer).equals(EXTERNAL_TEAM);
    }

    /** Returns the consumer's original name, without the suffix that a transfer may add after a dash. */
    public static String firstNameOf(String consumer) {
        String name = nameOf(consumer);
        int dash = name.indexOf('-');
        return dash < 0 ? name : name.substring(0, dash);
    }

    static boolean same(String one, String other) {
        return firstNameOf(one).equals(firstNameOf(other));
    }
}
