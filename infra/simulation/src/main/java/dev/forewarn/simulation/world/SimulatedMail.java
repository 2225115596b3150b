package dev.forewarn.simulation.world;

import dev.forewarn.notification.sender.ChannelSender;
import dev.forewarn.notification.sender.ChannelType;
import dev.forewarn.notification.sender.Endpoint;
import dev.forewarn.notification.sender.OutgoingMessage;
import dev.forewarn.notification.sender.SendResult;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;

/** The mail server, and the teams' mailboxes. The end of a history's faults does not mend them. */
public final class SimulatedMail implements ChannelSender {
    private final Map<String, SendResult.Result> mailboxes = new HashMap<>();
    private final BiConsumer<String, String> onArrival;
    private boolean configured = true;

    /** @param onArrival gets the id of each notice that arrives, and the team whose mailbox it is in */
    public SimulatedMail(BiConsumer<String, String> onArrival) {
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
    public void answer(String team, SendResult.Result result) {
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
    public SendResult send(String id, OutgoingMessage message, Endpoint endpoint) {
        String team = endpoint.target().replace(addressOf(""), "");
        SendResult.Result result =
                configured ? mailboxes.getOrDefault(team, SendResult.Result.DELIVERED) : SendResult.Result.SKIPPED;
        if (result == SendResult.Result.DELIVERED) {
            onArrival.accept(String.valueOf(message.notice()), team);
        }
        return SendResult.of(result, "The mail server said so.");
    }
}
