/** The commands with which an admin mends a running site. */
@NullMarked
package dev.forewarn.cli.operation;

import org.jspecify.annotations.NullMarked;
