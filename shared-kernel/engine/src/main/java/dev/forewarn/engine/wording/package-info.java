/** What the messages of every other package are made with. */
@NullMarked
package dev.forewarn.engine.wording;

import org.jspecify.annotations.NullMarked;
