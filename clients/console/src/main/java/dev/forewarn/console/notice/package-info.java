/** A team's inbox, and the answers to a notice. */
@NullMarked
package dev.forewarn.console.notice;

import org.jspecify.annotations.NullMarked;
