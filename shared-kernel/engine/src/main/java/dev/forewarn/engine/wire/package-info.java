/** Whether the bytes still decode: verdicts on two schemas, each refusal proved by a record. */
@NullMarked
package dev.forewarn.engine.wire;

import org.jspecify.annotations.NullMarked;
