/** The one model into which every contract format is read. */
@NullMarked
package dev.forewarn.engine.model;

import org.jspecify.annotations.NullMarked;
