/** Teams, their keys, and the channels on which they are reached. */
@NullMarked
package dev.forewarn.cli.team;

import org.jspecify.annotations.NullMarked;
