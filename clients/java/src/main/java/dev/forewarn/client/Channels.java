package dev.forewarn.client;

import java.security.SecureRandom;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where a team's notices are sent, and what became of each message. No answer holds a credential. */
public final class Channels {
    private static final int SECRET_BYTES = 32;
    private static final SecureRandom RANDOM = new SecureRandom();

    private final Transport transport;

    Channels(Transport transport) {
        this.transport = transport;
    }

    /** How a channel is reached. */
    public enum Type {
        MAIL,
        SLACK,
        PAGERDUTY,
        WEBHOOK
    }

    /** How urgent a message is, from the least to the most. */
    public enum Severity {
        INFO,
        WARNING,
        CRITICAL
    }

    /**
     * @param team the caller's own, if left out
     * @param target a mail address, Slack's webhook URL, PagerDuty's integration key, or a webhook's URL
     * @param secret what a {@code WEBHOOK} is signed with; see {@link #newSecret}
     * @param kinds the kinds of notice that it takes; all, if left out
     * @param minSeverity if left out, {@code CRITICAL} for PagerDuty and {@code INFO} for the others
     */
    public record NewChannel(
            @Nullable String team,
            Type type,
            @Nullable String name,
            String target,
            @Nullable String secret,
            @Nullable List<String> kinds,
            @Nullable Severity minSeverity) {
        @Override
        public String toString() {
            return "a new " + type + " channel";
        }
    }

    /** What is left out stays as it is. The secret that a new one replaces goes on signing for a day. */
    public record Change(
            @Nullable String name,
            @Nullable String target,
            @Nullable String secret,
            @Nullable List<String> kinds,
            @Nullable Severity minSeverity,
            @Nullable Boolean enabled) {
        @Override
        public String toString() {
            return "a change to a channel";
        }
    }

    /** @param destination the part of the target that is safe to show: a mail address or a host */
    public record Channel(
            String id,
            String team,
            Type type,
            String name,
            String destination,
            List<String> kinds,
            Severity minSeverity,
            boolean enabled,
            @Nullable String disabledBecause) {}

    /**
     * @param watchProposals whether the team is told of every proposal, without a say
     * @param runbook a link that goes with messages about the team's contracts
     */
    public record Settings(boolean watchProposals, @Nullable String runbook) {}

    /** Each part that is given must match. With none but {@code state}, it is the caller's own team. */
    public record Query(
            @Nullable String team,
            @Nullable String channel,
            @Nullable String contract,
            @Nullable String proposal,
            @Nullable String deprecation,
            @Nullable String notice,
            @Nullable List<String> state) {

        public static Query ofTeam(String team) {
            return new Query(team, null, null, null, null, null, null);
        }

        public static Query ofProposal(String proposal) {
            return new Query(null, null, null, proposal, null, null, null);
        }

        public static Query ofNotice(String notice) {
            return new Query(null, null, null, null, null, notice, null);
        }
    }

    /**
     * One message on its way to one channel. Its id is the same in every attempt.
     *
     * @param state {@code PENDING}, {@code DELIVERED} or {@code FAILED}; {@code SKIPPED} where it could not be tried
     * @param channel none where it went to the team's contact
     * @param notice none for a test message
     * @param problem why it has not arrived
     */
    public record Delivery(
            String id,
            String state,
            String team,
            @Nullable String channel,
            Type type,
            String destination,
            @Nullable String notice,
            String kind,
            Severity severity,
            @Nullable String contract,
            @Nullable String proposal,
            @Nullable String deprecation,
            String title,
            Instant createdAt,
            @Nullable Instant nextAttemptAt,
            @Nullable String problem,
            List<Attempt> attempts) {}

    /** @param status the HTTP status, if there was an answer */
    public record Attempt(
            Instant at, boolean delivered, @Nullable Integer status, String detail) {}

    /** A fresh signing secret, to give to both the channel and its receiver. */
    public static String newSecret() {
        byte[] bytes = new byte[SECRET_BYTES];
        RANDOM.nextBytes(bytes);
        return "whsec_" + Base64.getEncoder().encodeToString(bytes);
    }

    /** @param team the caller's own, if left out; for an admin, all */
    public Stream<Channel> list(@Nullable String team) {
        return transport.list(Route.to("channels").with("team", team), Channel.class);
    }

    public Channel get(String id) {
        return transport.get(Route.to("channels", id), Channel.class);
    }

    public Channel add(NewChannel channel) {
        return transport.post(Route.to("channels"), channel, Channel.class);
    }

    public Channel change(String id, Change change) {
        return transport.put(Route.to("channels", id), change, Channel.class);
    }

    public void remove(String id) {
        transport.delete(Route.to("channels", id));
    }

    /** Sends a test message, once, and tells how that went. */
    public Delivery test(String id) {
        return transport.post(Route.to("channels", id, "tests"), Map.of(), Delivery.class);
    }

    public Settings settings(String team) {
        return transport.get(Route.to("channels", "settings", team), Settings.class);
    }

    public Settings setSettings(String team, Settings settings) {
        return transport.put(Route.to("channels", "settings", team), settings, Settings.class);
    }

    /** Oldest first. */
    public Stream<Delivery> deliveries(Query query) {
        return transport.list(Route.to("deliveries").withAll(query), Delivery.class);
    }

    public Delivery delivery(String id) {
        return transport.get(Route.to("deliveries", id), Delivery.class);
    }

    /** Sends a message again under the same id, and tells how the first attempt went. */
    public Delivery resend(String delivery) {
        return transport.post(Route.to("deliveries", delivery, "resend"), Map.of(), Delivery.class);
    }
}
