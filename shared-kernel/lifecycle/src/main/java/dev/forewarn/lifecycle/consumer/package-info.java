/** Who uses which majors and fields of a contract. */
@NullMarked
package dev.forewarn.lifecycle.consumer;

import org.jspecify.annotations.NullMarked;
