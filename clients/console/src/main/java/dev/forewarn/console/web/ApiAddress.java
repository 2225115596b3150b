package dev.forewarn.console.web;

import java.net.URI;

/** Supplies the API's URL. It is first called for a page, as the standalone server may not know its port at startup. */
@FunctionalInterface
public interface ApiAddress {
    URI url();
}
