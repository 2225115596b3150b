/** The notices of a proposal or a deprecation, and the rules that both apply to them. */
@NullMarked
package dev.forewarn.lifecycle.notice;

import org.jspecify.annotations.NullMarked;
