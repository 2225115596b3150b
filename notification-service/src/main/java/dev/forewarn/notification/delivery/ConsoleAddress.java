package dev.forewarn.notification.delivery;

import java.net.URI;

/** Where this process serves the console, if it does. Links lead there unless {@code forewarn.public-url} is set. */
public interface ConsoleAddress {
    URI url();
}
