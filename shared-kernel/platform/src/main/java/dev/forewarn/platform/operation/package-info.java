/** What an operator sees of a running service, and asks of it. */
@NullMarked
package dev.forewarn.platform.operation;

import org.jspecify.annotations.NullMarked;
