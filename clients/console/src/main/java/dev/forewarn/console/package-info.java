/** The web console: a Boot application that reaches the services only through the Java client. */
@NullMarked
package dev.forewarn.console;

import org.jspecify.annotations.NullMarked;
