/** Each team's channels and settings, with the credentials that are kept outside the log. */
@NullMarked
package dev.forewarn.notification.channel;

import org.jspecify.annotations.NullMarked;
