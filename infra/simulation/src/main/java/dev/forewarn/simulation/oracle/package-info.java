/** The lifecycle's promises, stated a second time. It reads the logs as JSON, and uses no class of the product. */
@NullMarked
package dev.forewarn.simulation.oracle;

import org.jspecify.annotations.NullMarked;
