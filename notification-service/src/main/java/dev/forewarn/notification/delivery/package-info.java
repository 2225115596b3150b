/** Takes each notice to its team's channels, and keeps trying. Deliveries are no view: a rebuild leaves them alone. */
@NullMarked
package dev.forewarn.notification.delivery;

import org.jspecify.annotations.NullMarked;
