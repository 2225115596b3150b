package dev.forewarn.registry.team;

import dev.forewarn.events.id.TeamId;

/** A team as the API shows it. */
public record TeamProfile(TeamId id, String name, String contact, boolean external) {}
