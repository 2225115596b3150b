package dev.forewarn.platform.messaging;

import dev.forewarn.events.Envelope;
import java.util.List;

/** Sees every message that reaches the inbox, including repeats and messages that have no handler. */
public interface MessageObserver {
    void observe(List<Envelope> messages);
}
