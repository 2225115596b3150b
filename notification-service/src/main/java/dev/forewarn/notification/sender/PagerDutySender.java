package dev.forewarn.notification.sender;

import dev.forewarn.events.EventJson;
import dev.forewarn.lifecycle.Refusal;
import java.net.URI;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.springframework.stereotype.Component;

/** Sends to PagerDuty's Events API v2. A notice is one alert there, however often it is sent. */
@Component
class PagerDutySender implements ChannelSender {
    private static final int MOST_SUMMARY = 1024;
    private static final Pattern KEY = Pattern.compile("[A-Za-z0-9]{32}");

    private final HttpPoster poster;
    private final URI url;

    PagerDutySender(HttpPoster poster, SenderSettings settings) {
        this.poster = poster;
        this.url = settings.pagerdutyUrl();
    }

    @Override
    public ChannelType type() {
        return ChannelType.PAGERDUTY;
    }

    @Override
    public String destinationOf(String target) {
        if (!KEY.matcher(target).matches()) {
            throw Refusal.invalid(
                    "bad-target",
                    "'target' must be the integration key of a PagerDuty service: 32 letters and digits.");
        }
        return "PagerDuty";
    }

    @Override
    public SendResult send(String id, OutgoingMessage message, Endpoint endpoint) {
        return poster.post(url, bodyOf(id, message, endpoint.target()), Map.of(), HttpPoster::isTransient);
    }

    static String bodyOf(String id, OutgoingMessage message, String key) {
        Map<String, Object> event = new LinkedHashMap<>();
        event.put("routing_key", key);
        event.put("dedup_key", Objects.toString(message.notice(), id));
        event.put("event_action", message.resolved() ? "resolve" : "trigger");
        if (!message.resolved()) {
            event.put("client", "Forewarn");
            event.put("client_url", message.url());
            event.put("links", message.links());
            event.put(
                    "payload",
                    Map.of(
                            "summary",
                                    OutgoingMessage.shortened(OutgoingMessage.oneLine(message.title()), MOST_SUMMARY),
                            "source", Objects.toString(message.contract(), "forewarn"),
                            "severity", message.severity().name().toLowerCase(Locale.ROOT),
                            "class", message.kind(),
                            "custom_details",
                                    Map.of(
                                            "details",
                                            message.details().stream()
                                                    .map(line -> OutgoingMessage.shortened(line, MOST_SUMMARY))
                                                    .toList())));
        }
        return EventJson.MAPPER.writeValueAsString(event);
    }
}
