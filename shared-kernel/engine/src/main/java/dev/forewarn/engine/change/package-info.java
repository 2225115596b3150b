/** Compares two versions of a contract by a catalogue of rules, and says whom each difference can hurt. */
@NullMarked
package dev.forewarn.engine.change;

import org.jspecify.annotations.NullMarked;
