/** The notification service: notices with their answers, and the audit trail. */
@NullMarked
package dev.forewarn.notification;

import org.jspecify.annotations.NullMarked;
