/** The teams that the registry knows, and which reader names are whose. */
@NullMarked
package dev.forewarn.migration.directory;

import org.jspecify.annotations.NullMarked;
