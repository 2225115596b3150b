/** What this service has heard from the registry about teams and owners. */
@NullMarked
package dev.forewarn.notification.directory;

import org.jspecify.annotations.NullMarked;
