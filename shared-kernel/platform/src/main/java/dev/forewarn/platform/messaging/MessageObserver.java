package dev.forewarn.platform.messaging;

import dev.forewarn.events.Envelope;
import java.util.List;

/** Sees every message that reaches the inbox: repeats, and those of unknown types, too. */
public interface MessageObserver {
    void observe(List<Envelope> messages);
}
