/** A site's settings, for the commands that need some before a service has started. */
@NullMarked
package dev.forewarn.standalone.setting;

import org.jspecify.annotations.NullMarked;
