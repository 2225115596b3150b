/** The record of each broken promise about a contract's data, and who is told of it. */
@NullMarked
package dev.forewarn.notification.incident;

import org.jspecify.annotations.NullMarked;
