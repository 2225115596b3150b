package dev.forewarn.cli.report;

import dev.forewarn.cli.frame.ResponsePrinter;
import dev.forewarn.client.Channels;
import dev.forewarn.events.Wording;
import java.util.List;

/** The state of a delivery to a channel, in words. */
public final class DeliveryText {
    public static final String HEADER = "DELIVERY,CREATED,TEAM,TO,STATE,MESSAGE";

    private DeliveryText() {}

    public static List<String> row(Channels.Delivery one) {
        return List.of(one.id(), Wording.of(one.createdAt()), one.team(), one.destination(), state(one), one.title());
    }

    public static String state(Channels.Delivery one) {
        return ResponsePrinter.words(one.state()) + (one.problem() == null ? "" : ": " + one.problem());
    }
}
