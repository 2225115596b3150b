package dev.forewarn.events.id;

import com.fasterxml.jackson.annotation.JsonCreator;

/** Names what a notice is about: a proposal or a deprecation. */
public sealed interface CauseId permits ProposalId, DeprecationId {
    String value();

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static CauseId parse(String text) {
        return text.startsWith("d-") ? new DeprecationId(text) : new ProposalId(text);
    }
}
