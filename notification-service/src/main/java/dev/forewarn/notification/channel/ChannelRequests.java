package dev.forewarn.notification.channel;

import static java.util.Objects.requireNonNullElse;

import dev.forewarn.events.NoticeKind;
import dev.forewarn.events.id.TeamId;
import dev.forewarn.notification.notice.NoticeSeverity;
import dev.forewarn.notification.sender.ChannelType;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import java.util.EnumSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The request bodies for channels. Their {@code toString} hides the content, which includes credentials. */
final class ChannelRequests {
    private static final int MOST_NAME = 200;

    private ChannelRequests() {}

    /**
     * @param team the caller's own, if left out
     * @param target a mail address, Slack's webhook URL, PagerDuty's integration key, or a webhook's URL
     */
    record NewChannel(
            @Nullable TeamId team,
            @NotNull ChannelType type,
            @Size(min = 1, max = MOST_NAME) @Nullable String name,
            @NotBlank String target,
            @Nullable String secret,
            @Size(min = 1) @Nullable List<@NotNull NoticeKind> kinds,
            @Nullable NoticeSeverity minSeverity) {

        Channel toChannel(String id, String destination) {
            return new Channel(
                    id,
                    type,
                    requireNonNullElse(name, destination),
                    destination,
                    inOrder(requireNonNullElse(kinds, List.of(NoticeKind.values()))),
                    requireNonNullElse(
                            minSeverity, type == ChannelType.PAGERDUTY ? NoticeSeverity.CRITICAL : NoticeSeverity.INFO),
                    null);
        }

        @Override
        public String toString() {
            return "NewChannel[hidden]";
        }
    }

    /** A component that is left out keeps its value. */
    record ChannelChange(
            @Size(min = 1, max = MOST_NAME) @Nullable String name,
            @Nullable String target,
            @Nullable String secret,
            @Size(min = 1) @Nullable List<@NotNull NoticeKind> kinds,
            @Nullable NoticeSeverity minSeverity,
            @Nullable Boolean enabled) {

        Channel applyTo(Channel old, @Nullable String destination) {
            String disabledBecause = old.disabledBecause();
            if (enabled != null) {
                disabledBecause = enabled ? null : requireNonNullElse(disabledBecause, "It was turned off.");
            }
            return new Channel(
                    old.id(),
                    old.type(),
                    requireNonNullElse(name, old.name()),
                    requireNonNullElse(destination, old.destination()),
                    inOrder(requireNonNullElse(kinds, old.kinds())),
                    requireNonNullElse(minSeverity, old.minSeverity()),
                    disabledBecause);
        }

        @Override
        public String toString() {
            return "ChannelChange[hidden]";
        }
    }

    private static List<NoticeKind> inOrder(List<NoticeKind> kinds) {
        return List.copyOf(EnumSet.copyOf(kinds));
    }
}
