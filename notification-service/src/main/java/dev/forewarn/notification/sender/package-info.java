/** One attempt to hand a message to a mail server, Slack, PagerDuty or a webhook. */
@NullMarked
package dev.forewarn.notification.sender;

import org.jspecify.annotations.NullMarked;
