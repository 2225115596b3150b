/** The parts of a contract that every service needs: field paths, locations and service levels. */
@NullMarked
package dev.forewarn.model;

import org.jspecify.annotations.NullMarked;
