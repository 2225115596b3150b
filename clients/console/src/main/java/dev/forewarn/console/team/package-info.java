/** Teams, their keys and their channels. */
@NullMarked
package dev.forewarn.console.team;

import org.jspecify.annotations.NullMarked;
