/** What is observed of each contract's data, and how that measures up to its service levels. */
@NullMarked
package dev.forewarn.notification.health;

import org.jspecify.annotations.NullMarked;
