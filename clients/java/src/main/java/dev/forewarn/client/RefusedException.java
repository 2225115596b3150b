package dev.forewarn.client;

import java.util.List;
import tools.jackson.databind.JsonNode;

/** The server said no. The message is its own: what happened, and what to do next. */
public final class RefusedException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final int status;
    private final JsonNode problem;

    RefusedException(int status, JsonNode problem) {
        super(problem.path("detail").asString(""));
        this.status = status;
        this.problem = problem;
    }

    public int status() {
        return status;
    }

    /** Stable, such as {@code gate-closed}. */
    public String code() {
        return problem.path("code").asString("");
    }

    /** Why a gate is shut. Empty for any other refusal. */
    public List<Blocker> blockers() {
        return listAt("blockers", Blocker.class);
    }

    /** What a refused version would have changed. */
    public List<Finding> findings() {
        return listAt("findings", Finding.class);
    }

    /** The whole RFC 9457 problem. */
    public JsonNode problem() {
        return problem.deepCopy();
    }

    private <T> List<T> listAt(String name, Class<T> type) {
        return problem.path(name)
                .valueStream()
                .map(item -> Transport.JSON.treeToValue(item, type))
                .toList();
    }
}
