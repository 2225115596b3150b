/**
 * The promise itself, apart from the rules: what consumers really use, what the tables really hold, and what each team
 * has really received. It uses no class of the product, and knows of no gate, veto, latecomer or deadline.
 */
@NullMarked
package dev.forewarn.simulation.promise;

import org.jspecify.annotations.NullMarked;
