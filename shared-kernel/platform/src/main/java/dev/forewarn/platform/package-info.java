/** The infrastructure that the three services share: the event log, messaging, views and the web layer. */
@NullMarked
package dev.forewarn.platform;

import org.jspecify.annotations.NullMarked;
