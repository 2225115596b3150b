/** What proposals and deprecations have in common: who remains on a major, and where each stands with its notice. */
@NullMarked
package dev.forewarn.platform.consumer;

import org.jspecify.annotations.NullMarked;
