package dev.forewarn.simulation.world;

import dev.forewarn.notification.carrier.Carrier;
import dev.forewarn.notification.carrier.ChannelType;
import dev.forewarn.notification.carrier.Endpoint;
import dev.forewarn.notification.carrier.Message;
import dev.forewarn.notification.carrier.Outcome;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;

/** The mail server, and the teams' mailboxes. The end of a history's faults does not mend them. */
public final class Mail implements Carrier {
    private final Map<String, Outcome.Result> mailboxes = new HashMap<>();
    private final BiConsumer<String, String> onArrival;
    private boolean configured = true;

    /** @param onArrival gets the id of each notice that arrives, and the team whose mailbox it is in */
    public Mail(BiConsumer<String, String> onArrival) {
        this.onArrival = onArrival;
    }

    public static String addressOf(String team) {
        return team + "@example.com";
    }

    /** As on a site whose operator has named no mail server. */
    public void switchOff() {
        configured = false;
    }

    /** Sets how each attempt to write to a team ends from now on. */
    public void answer(String team, Outcome.Result result) {
        mailboxes.put(team, result);
    }

    @Override
    public ChannelType type() {
        return ChannelType.MAIL;
    }

    @Override
    public String destinationOf(String target) {
        return target;
    }

    @Override
    public Optional<String> unavailable() {
        return configured ? Optional.empty() : Optional.of("There is no mail server.");
    }

    @Override
    public Outcome send(String id, Message message, Endpoint endpoint) {
        String team = endpoint.target().replace(addressOf(""), "");
        Outcome.Result result =
                configured ? mailboxes.getOrDefault(team, Outcome.Result.DELIVERED) : Outcome.Result.SKIPPED;
        if (result == Outcome.Result.DELIVERED) {
            onArrival.accept(String.valueOf(message.notice()), team);
        }
        return Outcome.of(result, "The mail server said so.");
    }
}
