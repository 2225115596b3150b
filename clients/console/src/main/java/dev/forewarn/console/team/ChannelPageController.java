package dev.forewarn.console.team;

import dev.forewarn.client.Channels;
import dev.forewarn.client.Forewarn;
import dev.forewarn.console.web.Confirmation;
import dev.forewarn.console.web.Links;
import dev.forewarn.console.web.PageContext;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;

@Controller
@RequestMapping("/ui/teams/{team}/channels")
class ChannelPageController {
    private static final int MAX_DELIVERIES = 30;

    /**
     * @param deliveries the latest, newest first
     * @param secret the signing secret of a webhook that was just added, which is shown only once
     */
    record ChannelsPage(
            String team,
            List<Channels.Channel> channels,
            Channels.Settings settings,
            List<Channels.Delivery> deliveries,
            @Nullable String secret) {}

    record NewChannelForm(
            @NotNull Channels.Type type,
            @Nullable String name,
            @NotNull String target,
            @Nullable List<String> kind,
            Channels.@Nullable Severity severity) {}

    /** Each flag is one of the form's buttons. With none set, the channel is paused. */
    record ManageForm(@NotNull String channel, boolean test, boolean remove, boolean enable) {}

    @GetMapping
    ResponseEntity<String> show(PageContext context, @PathVariable String team) {
        return page(context, team, null);
    }

    @PostMapping(params = "do=add")
    ResponseEntity<String> add(PageContext context, @PathVariable String team, @Valid NewChannelForm form) {
        String secret = form.type() == Channels.Type.WEBHOOK ? Channels.newSecret() : null;
        context.api()
                .channels()
                .add(new Channels.NewChannel(
                        team, form.type(), form.name(), form.target(), secret, form.kind(), form.severity()));
        return secret == null ? Confirmation.SAVED.redirectTo(Links.channels(team)) : page(context, team, secret);
    }

    @PostMapping(params = "do=manage")
    ResponseEntity<String> manage(Forewarn api, @PathVariable String team, @Valid ManageForm form) {
        Channels channels = api.channels();
        if (form.test()) {
            channels.test(form.channel());
            return Confirmation.TRIED.redirectTo(Links.channels(team));
        }
        if (form.remove()) {
            channels.remove(form.channel());
            return Confirmation.REMOVED.redirectTo(Links.channels(team));
        }
        channels.change(form.channel(), new Channels.Change(null, null, null, null, null, form.enable()));
        return Confirmation.SAVED.redirectTo(Links.channels(team));
    }

    @PostMapping(params = "do=settings")
    ResponseEntity<String> settings(Forewarn api, @PathVariable String team, Channels.Settings settings) {
        api.channels().setSettings(team, settings);
        return Confirmation.SAVED.redirectTo(Links.channels(team));
    }

    @PostMapping(params = "do=resend")
    ResponseEntity<String> resend(Forewarn api, @PathVariable String team, @RequestParam String delivery) {
        api.channels().resend(delivery);
        return Confirmation.TRIED.redirectTo(Links.channels(team));
    }

    private static ResponseEntity<String> page(PageContext context, String team, @Nullable String secret) {
        Channels channels = context.api().channels();
        List<Channels.Delivery> deliveries =
                new ArrayList<>(channels.deliveries(Channels.Query.ofTeam(team)).toList());
        Collections.reverse(deliveries);
        return context.render(
                "team/channels",
                new ChannelsPage(
                        team,
                        channels.list(team).toList(),
                        channels.settings(team),
                        deliveries.stream().limit(MAX_DELIVERIES).toList(),
                        secret));
    }
}
