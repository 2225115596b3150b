/** What each service stands on. */
@NullMarked
package dev.forewarn.platform;

import org.jspecify.annotations.NullMarked;
