/** A contract with its majors, versions and consumers. */
@NullMarked
package dev.forewarn.registry.contract;

import org.jspecify.annotations.NullMarked;
