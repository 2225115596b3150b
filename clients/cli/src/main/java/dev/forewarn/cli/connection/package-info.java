/** Which server is asked, with which key, and what its refusals mean for a command. */
@NullMarked
package dev.forewarn.cli.connection;

import org.jspecify.annotations.NullMarked;
