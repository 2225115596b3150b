/** What this service does with the other services' events. */
@NullMarked
package dev.forewarn.migration.news;

import org.jspecify.annotations.NullMarked;
