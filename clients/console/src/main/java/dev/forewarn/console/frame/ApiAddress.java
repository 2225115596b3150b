package dev.forewarn.console.frame;

import java.net.URI;

/** Where the API is. It is asked at the first request, so a host may learn its own port after the console started. */
@FunctionalInterface
public interface ApiAddress {
    URI url();
}
