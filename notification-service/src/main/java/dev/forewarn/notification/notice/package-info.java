/** What is in a team's inbox: notices that take an answer, and alerts and news that take none. */
@NullMarked
package dev.forewarn.notification.notice;

import org.jspecify.annotations.NullMarked;
