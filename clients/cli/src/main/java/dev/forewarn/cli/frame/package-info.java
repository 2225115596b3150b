/** What all commands share: exit statuses, errors, and output for people or for programs. */
@NullMarked
package dev.forewarn.cli.frame;

import org.jspecify.annotations.NullMarked;
