package dev.forewarn.migration.directory;

import static java.util.Objects.requireNonNullElse;

import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.events.id.TeamId;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The directory at one moment. */
public record Names(Map<TeamId, Boolean> externalByTeam, List<Claim> claims) {

    public boolean registered(TeamId team) {
        return externalByTeam.containsKey(team);
    }

    /** A reader that nobody has claimed counts as internal. */
    public boolean external(ConsumerId consumer) {
        return consumer.team() != null && externalByTeam.getOrDefault(consumer.team(), false);
    }

    /** The consumer behind a name that came with no team. Nothing where it is ignored. */
    public Optional<ConsumerId> whoIs(String reader) {
        Claim claim = claims.stream()
                .filter(one -> one.matches(reader))
                .max(Claim.STRENGTH)
                .orElse(null);
        if (claim == null) {
            return Optional.of(new ConsumerId(null, reader));
        }
        return Optional.ofNullable(claim.team())
                .map(team -> new ConsumerId(team, requireNonNullElse(claim.consumer(), reader)));
    }
}
