/** The audit trail, and a contract as it stood at some time. */
@NullMarked
package dev.forewarn.console.audit;

import org.jspecify.annotations.NullMarked;
