package dev.forewarn.cli.connection;

import dev.forewarn.cli.frame.CommandFailure;
import dev.forewarn.cli.frame.TimeArguments;
import dev.forewarn.client.Forewarn;
import dev.forewarn.client.RefusedException;
import dev.forewarn.client.Teams;
import dev.forewarn.client.UnreachableException;
import dev.forewarn.events.Wording;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** One command's connection to the server. It asks for the caller's identity and the time at most once each. */
public final class ServerSession {
    private final Forewarn api;
    private Teams.@Nullable Identity identity;
    private @Nullable Instant now;

    public ServerSession(Forewarn api) {
        this.api = api;
    }

    public Forewarn api() {
        return api;
    }

    public Teams.Identity identity() {
        if (identity == null) {
            identity = api.teams().whoami();
        }
        return identity;
    }

    /** The team that was named, or else the key's own. */
    public String team(@Nullable String named) {
        String team = named != null ? named : identity().team();
        if (team == null) {
            throw CommandFailure.wrongInput("The admin key belongs to no team. Name one with --team.");
        }
        return team;
    }

    /** The consumer that was named, or else the one that the key speaks for. */
    public String consumer(@Nullable String named) {
        String consumer = named != null ? named : identity().consumer();
        if (consumer == null) {
            throw CommandFailure.wrongInput("Name your application, job or dashboard with --consumer.");
        }
        return consumer;
    }

    /** Returns the local time, or that of the server's movable clock if it is a demo. */
    public Instant now() {
        if (now == null) {
            try {
                now = api.demoClock();
            } catch (RefusedException | UnreachableException noDemo) {
                now = Instant.now();
            }
        }
        return now;
    }

    /** Formats a time like "2027-01-08 09:14 UTC (in 12 days)". */
    public String when(Instant time) {
        return Wording.of(time) + " (" + TimeArguments.distance(now(), time) + ")";
    }
}
