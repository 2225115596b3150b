package dev.forewarn.notification.channel;

import dev.forewarn.events.id.TeamId;
import dev.forewarn.lifecycle.Refusal;
import dev.forewarn.lifecycle.access.Caller;
import dev.forewarn.notification.directory.TeamDirectory;
import dev.forewarn.platform.view.Page;
import dev.forewarn.platform.view.Paging;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/channels")
@Tag(name = "Channels")
record ChannelController(Channels channels, TeamDirectory directory) {

    @GetMapping
    @Operation(summary = "List the channels of the caller's team; for an admin, of any or all")
    Page<ChannelResponse> listChannels(
            Caller caller, @RequestParam(required = false) @Nullable TeamId team, @ParameterObject Paging paging) {
        TeamId whose = team == null ? caller.team() : team;
        List<ChannelSetup> setups = whose == null ? channels.all() : List.of(visible(caller, whose));
        return paging.of(
                setups.stream()
                        .flatMap(setup -> setup.channels().stream().map(one -> ChannelResponse.of(setup.team(), one)))
                        .toList(),
                channel -> channel.team() + " " + channel.type() + " " + channel.id());
    }

    @PostMapping
    @ResponseStatus(HttpStatus.CREATED)
    @Operation(summary = "Add a channel. Its target and secret are encrypted, and never shown again.")
    ChannelResponse addChannel(Caller caller, @Valid @RequestBody ChannelRequests.NewChannel body) {
        TeamId team = body.team() == null ? caller.team() : body.team();
        if (team == null) {
            throw Refusal.invalid("invalid-input", "'team' is required, as the admin's key belongs to none.");
        }
        caller.requireTeam(team, "add its channels");
        directory.requireTeam(team);
        return channels.add(caller.actor(), team, body);
    }

    @GetMapping("/{id}")
    @Operation(summary = "Show a channel")
    ChannelResponse getChannel(Caller caller, @PathVariable String id) {
        ChannelSetup setup = channels.holding(id, caller);
        return ChannelResponse.of(setup.team(), setup.channel(id).orElseThrow());
    }

    @PutMapping("/{id}")
    @Operation(summary = "Change a channel, replace its credential, or turn it on or off")
    ChannelResponse changeChannel(
            Caller caller, @PathVariable String id, @Valid @RequestBody ChannelRequests.ChannelChange body) {
        ChannelSetup setup = channels.holding(id, caller);
        caller.requireTeam(setup.team(), "change its channels");
        Channel old = setup.channel(id).orElseThrow();
        return ChannelResponse.of(setup.team(), channels.change(caller.actor(), setup.team(), old, body));
    }

    @DeleteMapping("/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Remove a channel, and its credential")
    void removeChannel(Caller caller, @PathVariable String id) {
        TeamId team = channels.holding(id, caller).team();
        caller.requireTeam(team, "remove its channels");
        channels.remove(caller.actor(), team, id);
    }

    @GetMapping("/settings/{team}")
    @Operation(summary = "Show whether a team watches every proposal, and its runbook")
    ChannelSettings getChannelSettings(Caller caller, @PathVariable TeamId team) {
        return visible(caller, team).settings();
    }

    @PutMapping("/settings/{team}")
    @Operation(summary = "Set whether a team watches every proposal, and the runbook of its contracts")
    ChannelSettings setChannelSettings(Caller caller, @PathVariable TeamId team, @RequestBody ChannelSettings body) {
        caller.requireTeam(team, "change its settings");
        return channels.configure(
                caller.actor(), team, directory.requireTeam(team).external(), body);
    }

    private ChannelSetup visible(Caller caller, TeamId team) {
        Channels.requireVisible(caller, team);
        return channels.of(team);
    }
}
