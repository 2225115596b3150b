package dev.forewarn.platform.access;

import dev.forewarn.events.id.ContractId;
import dev.forewarn.events.id.TeamId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a key stands for.
 *
 * @param actor how the audit trail names it
 * @param team none for the admin key
 * @param consumer the one consumer that the key speaks for
 * @param reporter whether it may report reads in any team's name
 * @param contracts all that an external team may see; none for anyone else, who sees all
 */
public record Identity(
        String actor,
        @Nullable TeamId team,
        boolean admin,
        @Nullable String consumer,
        boolean readOnly,
        boolean production,
        boolean reporter,
        @Nullable List<ContractId> contracts) {}
