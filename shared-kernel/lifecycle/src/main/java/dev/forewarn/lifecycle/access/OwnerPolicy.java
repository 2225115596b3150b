package dev.forewarn.lifecycle.access;

import dev.forewarn.events.id.ContractId;
import dev.forewarn.events.id.TeamId;

/** P1: only the owner's team, or an admin, changes a contract. */
public final class OwnerPolicy {
    private OwnerPolicy() {}

    /** @param action completes "Only TEAM can …" in the refusal */
    public static void requireOwner(Caller caller, ContractId contract, TeamId owner, String action) {
        caller.requireVisible(contract);
        caller.requireTeam(owner, action);
    }
}
