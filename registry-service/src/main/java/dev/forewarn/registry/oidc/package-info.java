/** The identity provider: its settings, its tokens, and which teams its groups stand for. */
@NullMarked
package dev.forewarn.registry.oidc;

import org.jspecify.annotations.NullMarked;
