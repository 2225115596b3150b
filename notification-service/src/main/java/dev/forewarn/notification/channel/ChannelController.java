package dev.forewarn.notification.channel;

import dev.forewarn.events.id.Sha256;
import dev.forewarn.events.id.TeamId;
import dev.forewarn.lifecycle.Refusal;
import dev.forewarn.lifecycle.access.Caller;
import dev.forewarn.notification.directory.TeamDirectory;
import dev.forewarn.notification.sender.ChannelSenders;
import dev.forewarn.notification.sender.ChannelType;
import dev.forewarn.notification.sender.Endpoint;
import dev.forewarn.notification.sender.WebAddress;
import dev.forewarn.notification.sender.WebhookSender;
import dev.forewarn.platform.decision.Decisions;
import dev.forewarn.platform.messaging.PeerServices;
import dev.forewarn.platform.view.Page;
import dev.forewarn.platform.view.Paging;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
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
class ChannelController {
    private final Channels channels;
    private final EndpointVault vault;
    private final ChannelSenders carriers;
    private final TeamDirectory directory;
    private final Decisions decisions;
    private final PeerServices peers;

    ChannelController(
            Channels channels,
            EndpointVault vault,
            ChannelSenders carriers,
            TeamDirectory directory,
            Decisions decisions,
            PeerServices peers) {
        this.channels = channels;
        this.vault = vault;
        this.carriers = carriers;
        this.directory = directory;
        this.decisions = decisions;
        this.peers = peers;
    }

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
        listing(team);
        String target = body.target().strip();
        String id = "c-" + Sha256.of(UUID.randomUUID().toString()).substring(0, 12);
        Channel channel = body.toChannel(id, carriers.of(body.type()).destinationOf(target));
        // The credential is stored first, so that no channel is ever without one.
        vault.keep(channel, signed(body.type(), Endpoint.at(target), body.secret()));
        try {
            ChannelResponse added = decisions.decide(caller.actor(), ChannelResponse.class, () -> {
                channels.load(team).add(team, channel);
                return ChannelResponse.of(team, channel);
            });
            if (!added.id().equals(id)) {
                vault.forget(id);
            }
            return added;
        } catch (Refusal refusal) {
            vault.forget(id);
            throw refusal;
        }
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
        String target = body.target() == null ? null : body.target().strip();
        String destination = target == null ? null : carriers.of(old.type()).destinationOf(target);
        Endpoint endpoint =
                target == null && body.secret() == null ? null : signed(old.type(), moved(old, target), body.secret());
        boolean credentialReplaced = endpoint != null && old.type() != ChannelType.MAIL;
        Channel changed = decisions.decide(
                caller.actor(),
                Channel.class,
                () -> channels.load(setup.team())
                        .change(id, was -> body.applyTo(was, destination), credentialReplaced));
        if (endpoint != null) {
            vault.keep(changed, endpoint);
        }
        return ChannelResponse.of(setup.team(), changed);
    }

    @DeleteMapping("/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Remove a channel, and its credential")
    void removeChannel(Caller caller, @PathVariable String id) {
        TeamId team = channels.holding(id, caller).team();
        caller.requireTeam(team, "remove its channels");
        decisions.decide(caller.actor(), () -> channels.load(team).remove(id));
        vault.forget(id);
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
        if (listing(team).external() && body.watchProposals()) {
            throw Refusal.forbidden("An external team sees only some contracts, so it cannot watch every proposal.");
        }
        String runbook = body.runbook() == null || body.runbook().isBlank()
                ? null
                : WebAddress.parse(body.runbook().strip(), "runbook").toString();
        ChannelSettings wanted = new ChannelSettings(body.watchProposals(), runbook);
        decisions.decide(caller.actor(), () -> channels.load(team).set(team, wanted));
        return wanted;
    }

    private ChannelSetup visible(Caller caller, TeamId team) {
        Channels.requireSight(caller, team);
        return channels.of(team);
    }

    private TeamDirectory.Listing listing(TeamId team) {
        peers.catchUp();
        return directory.team(team).orElseThrow(() -> Refusal.notFound("team", team));
    }

    private Endpoint moved(Channel channel, @Nullable String target) {
        Optional<Endpoint> present = vault.open(channel);
        if (target != null) {
            return present.orElseGet(() -> Endpoint.at(target)).movedTo(target);
        }
        return present.orElseThrow(() -> Refusal.conflict(
                "credential-unreadable",
                "The server's key does not open this channel's credential. Give 'target' too."));
    }

    private Endpoint signed(ChannelType type, Endpoint endpoint, @Nullable String secret) {
        if (type != ChannelType.WEBHOOK && secret != null) {
            throw Refusal.invalid("bad-secret", "Only a webhook has a 'secret'. Leave it out.");
        }
        if (type == ChannelType.WEBHOOK && (secret != null || endpoint.secrets().isEmpty())) {
            WebhookSender.requireSecret(secret);
        }
        return secret == null ? endpoint : endpoint.signedWith(secret, decisions.now());
    }
}
