package dev.forewarn.cli.report;

import dev.forewarn.cli.frame.Screen;
import dev.forewarn.client.Channels;
import dev.forewarn.events.Wording;
import java.util.List;

/** What became of messages, in words. */
public final class Deliveries {
    public static final String HEADER = "DELIVERY,CREATED,TEAM,TO,STATE,MESSAGE";

    private Deliveries() {}

    public static List<String> row(Channels.Delivery one) {
        return List.of(one.id(), Wording.of(one.createdAt()), one.team(), one.destination(), state(one), one.title());
    }

    public static String state(Channels.Delivery one) {
        return Screen.words(one.state()) + (one.problem() == null ? "" : ": " + one.problem());
    }
}
