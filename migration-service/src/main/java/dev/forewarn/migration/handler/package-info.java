/** What this service does with the other services' events. */
@NullMarked
package dev.forewarn.migration.handler;

import org.jspecify.annotations.NullMarked;
