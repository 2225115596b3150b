/** The consumer's side: subscriptions, manifests, the inbox and answers. */
@NullMarked
package dev.forewarn.cli.consumer;

import org.jspecify.annotations.NullMarked;
