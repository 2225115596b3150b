/** This service's copy of the registry's teams, and of each contract's owner. */
@NullMarked
package dev.forewarn.notification.directory;

import org.jspecify.annotations.NullMarked;
