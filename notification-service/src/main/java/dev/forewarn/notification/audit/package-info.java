/** The audit trail: the published events of all three services, in one order. */
@NullMarked
package dev.forewarn.notification.audit;

import org.jspecify.annotations.NullMarked;
