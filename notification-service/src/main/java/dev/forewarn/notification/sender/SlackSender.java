package dev.forewarn.notification.sender;

import dev.forewarn.events.EventJson;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/** Posts to a Slack webhook. What users wrote is escaped and sent as plain text, so that it mentions nobody. */
@Component
record SlackSender(HttpPoster poster) implements ChannelSender {
    private static final int MOST_PER_SECTION = 3000;

    @Override
    public ChannelType type() {
        return ChannelType.SLACK;
    }

    @Override
    public String destinationOf(String target) {
        return poster.destinationOf(target);
    }

    @Override
    public SendResult send(String id, OutgoingMessage message, Endpoint endpoint) {
        return poster.post(
                WebAddress.parse(endpoint.target(), "target"), bodyOf(id, message), Map.of(), HttpPoster::isTransient);
    }

    static String bodyOf(String id, OutgoingMessage message) {
        List<Object> blocks = new ArrayList<>();
        blocks.add(Map.of("type", "section", "block_id", id, "text", plain(message.title())));
        if (!message.details().isEmpty()) {
            String details = message.details().stream()
                    .map(line -> OutgoingMessage.shortened(line, MOST_PER_SECTION / 15))
                    .collect(Collectors.joining("\n"));
            blocks.add(Map.of("type", "section", "text", plain(details)));
        }
        List<Object> links = message.links().stream()
                .<Object>map(link -> Map.of(
                        "type",
                        "mrkdwn",
                        "verbatim",
                        true,
                        "text",
                        "<" + escaped(link.href()) + "|" + link.text() + ">"))
                .toList();
        blocks.add(Map.of("type", "context", "elements", links));
        return EventJson.MAPPER.writeValueAsString(
                Map.of("text", escaped(message.title()), "mrkdwn", false, "unfurl_links", false, "blocks", blocks));
    }

    private static Map<String, Object> plain(String text) {
        return Map.of("type", "plain_text", "emoji", false, "text", escaped(text));
    }

    private static String escaped(String text) {
        String escaped = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
        return OutgoingMessage.shortened(escaped, MOST_PER_SECTION).replaceFirst("&[a-z]*…$", "…");
    }
}
