/** The registry service: teams, contracts and proposals. It has the last word on what is published and retired. */
@NullMarked
package dev.forewarn.registry;

import org.jspecify.annotations.NullMarked;
