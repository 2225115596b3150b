/** What every rule of the lifecycle builds on: the base of an aggregate, and the way to refuse. */
@NullMarked
package dev.forewarn.lifecycle;

import org.jspecify.annotations.NullMarked;
