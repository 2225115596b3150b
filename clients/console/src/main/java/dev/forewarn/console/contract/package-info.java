/** The catalogue, a contract's page, and subscriptions. */
@NullMarked
package dev.forewarn.console.contract;

import org.jspecify.annotations.NullMarked;
