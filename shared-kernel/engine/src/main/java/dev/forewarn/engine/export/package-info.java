/** Exports a contract to other formats, and drafts a first contract from a bare schema. */
@NullMarked
package dev.forewarn.engine.export;

import org.jspecify.annotations.NullMarked;
