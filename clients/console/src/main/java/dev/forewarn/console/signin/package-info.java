/** Signing in with a key or through single sign-on, choosing a team, and signing out. */
@NullMarked
package dev.forewarn.console.signin;

import org.jspecify.annotations.NullMarked;
