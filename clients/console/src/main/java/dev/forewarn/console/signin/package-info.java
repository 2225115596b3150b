/** Signing in with a key, and out again. */
@NullMarked
package dev.forewarn.console.signin;

import org.jspecify.annotations.NullMarked;
