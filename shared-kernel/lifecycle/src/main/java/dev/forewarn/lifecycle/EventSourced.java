package dev.forewarn.lifecycle;

import static java.util.Objects.requireNonNull;

import org.axonframework.modelling.command.Aggregate;
import org.axonframework.modelling.command.AggregateIdentifier;
import org.axonframework.modelling.command.AggregateLifecycle;
import org.jspecify.annotations.Nullable;

/**
 * The base of an aggregate. Its fields change only in event sourcing handlers, and are what a snapshot holds.
 *
 * <p>Axon sends {@code apply} to the aggregate in scope. A decision holds several at once, so each brings its own scope.
 */
public abstract class EventSourced {
    @AggregateIdentifier
    @SuppressWarnings("UnusedVariable") // Axon reads it.
    private String stream = "";

    private transient @Nullable Aggregate<?> scope;

    /** Whether the aggregate has any events. */
    public final boolean exists() {
        return scope != null && scope.version() != null;
    }

    protected final void apply(Object event) {
        requireNonNull(scope, "Aggregates change only inside a decision")
                .execute(root -> AggregateLifecycle.apply(event));
    }

    /** Called by the repository that loads it. */
    public final void identify(String stream) {
        this.stream = stream;
    }

    /** Called by the repository that loads it. */
    public final void enter(Aggregate<?> scope) {
        this.scope = scope;
    }
}
