/** Views: collections that follow a service's log, for lists and sweeps. No gate decides from them. */
@NullMarked
package dev.forewarn.platform.view;

import org.jspecify.annotations.NullMarked;
