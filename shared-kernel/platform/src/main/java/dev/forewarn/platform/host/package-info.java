/** The real time and the threads under the platform. A simulation puts its own in their place. */
@NullMarked
package dev.forewarn.platform.host;

import org.jspecify.annotations.NullMarked;
