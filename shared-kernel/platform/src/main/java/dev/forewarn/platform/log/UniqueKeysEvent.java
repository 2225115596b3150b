package dev.forewarn.platform.log;

import java.util.List;

/** A stored event that claims unique keys, such as a schema's id. A second claim fails as a concurrency conflict. */
public interface UniqueKeysEvent {
    List<String> claims();
}
