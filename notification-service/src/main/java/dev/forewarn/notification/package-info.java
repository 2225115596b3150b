/** The notification service: notices with their answers, their delivery, and the audit trail. */
@NullMarked
package dev.forewarn.notification;

import org.jspecify.annotations.NullMarked;
