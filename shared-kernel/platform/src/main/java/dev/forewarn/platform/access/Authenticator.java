package dev.forewarn.platform.access;

import java.util.Optional;

/** Finds out what a key stands for. */
public interface Authenticator {
    /** Nothing for a key that is unknown or revoked. */
    Optional<Identity> identify(String key);
}
