/** How a service's log is checked, by the service itself or from another. */
@NullMarked
package dev.forewarn.platform.proof;

import org.jspecify.annotations.NullMarked;
