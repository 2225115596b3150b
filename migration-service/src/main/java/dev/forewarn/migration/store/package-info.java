/** The counts and last times of reads, and of each source's reports. They are documents, not events, and no log can rebuild them. */
@NullMarked
package dev.forewarn.migration.store;

import org.jspecify.annotations.NullMarked;
