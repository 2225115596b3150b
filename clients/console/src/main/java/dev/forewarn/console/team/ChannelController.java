package dev.forewarn.console.team;

import dev.forewarn.client.Channels;
import dev.forewarn.console.frame.Done;
import dev.forewarn.console.frame.Form;
import dev.forewarn.console.frame.Links;
import dev.forewarn.console.frame.Visit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestAttribute;
import org.springframework.web.bind.annotation.RequestMapping;

@Controller
@RequestMapping("/ui/teams/{team}/channels")
class ChannelController {
    private static final int MOST_DELIVERIES = 30;

    /**
     * @param deliveries the latest, newest first
     * @param secret that of a webhook which was just added, and is shown this once
     */
    record ChannelsPage(
            String team,
            List<Channels.Channel> channels,
            Channels.Settings settings,
            List<Channels.Delivery> deliveries,
            @Nullable String secret) {}

    @GetMapping
    ResponseEntity<String> show(@RequestAttribute Visit visit, @PathVariable String team) {
        return page(visit, team, null);
    }

    @PostMapping(params = "do=add")
    ResponseEntity<String> add(@RequestAttribute Visit visit, @PathVariable String team) {
        Form form = visit.form();
        return visit.attempt(
                () -> {
                    Channels.Type type = form.choice("type", Channels.Type.class);
                    String secret = type == Channels.Type.WEBHOOK ? Channels.newSecret() : null;
                    List<String> kinds = form.all("kind");
                    visit.api()
                            .channels()
                            .add(new Channels.NewChannel(
                                    team,
                                    type,
                                    form.text("name"),
                                    form.required("target"),
                                    secret,
                                    kinds.isEmpty() ? null : kinds,
                                    form.flag("severity") ? form.choice("severity", Channels.Severity.class) : null));
                    return secret == null ? Done.SAVED.thenShow(Links.channels(team)) : page(visit, team, secret);
                },
                () -> show(visit, team));
    }

    @PostMapping(params = "do=manage")
    ResponseEntity<String> manage(@RequestAttribute Visit visit, @PathVariable String team) {
        Form form = visit.form();
        return act(visit, team, channels -> {
            String channel = form.required("channel");
            if (form.flag("test")) {
                channels.test(channel);
                return Done.TRIED;
            }
            if (form.flag("remove")) {
                channels.remove(channel);
                return Done.REMOVED;
            }
            channels.change(channel, new Channels.Change(null, null, null, null, null, form.flag("enable")));
            return Done.SAVED;
        });
    }

    @PostMapping(params = "do=settings")
    ResponseEntity<String> settings(@RequestAttribute Visit visit, @PathVariable String team) {
        return act(visit, team, channels -> {
            channels.setSettings(
                    team,
                    new Channels.Settings(
                            visit.form().flag("watch"), visit.form().text("runbook")));
            return Done.SAVED;
        });
    }

    @PostMapping(params = "do=resend")
    ResponseEntity<String> resend(@RequestAttribute Visit visit, @PathVariable String team) {
        return act(visit, team, channels -> {
            channels.resend(visit.form().required("delivery"));
            return Done.TRIED;
        });
    }

    private ResponseEntity<String> act(Visit visit, String team, Function<Channels, Done> action) {
        return visit.attempt(
                () -> action.apply(visit.api().channels()).thenShow(Links.channels(team)), () -> show(visit, team));
    }

    private static ResponseEntity<String> page(Visit visit, String team, @Nullable String secret) {
        Channels channels = visit.api().channels();
        List<Channels.Delivery> deliveries =
                new ArrayList<>(channels.deliveries(Channels.Query.ofTeam(team)).toList());
        Collections.reverse(deliveries);
        return visit.show(
                "team/channels",
                new ChannelsPage(
                        team,
                        channels.list(team).toList(),
                        channels.settings(team),
                        deliveries.stream().limit(MOST_DELIVERIES).toList(),
                        secret));
    }
}
