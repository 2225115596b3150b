package dev.forewarn.platform.log;

import java.util.List;

/** An event that holds names which no other may. A second claim to one loses, as a decision that was too late does. */
public interface UniqueKeysEvent {
    List<String> claims();
}
