/** Reading, exporting and verifying the audit trail. */
@NullMarked
package dev.forewarn.cli.audit;

import org.jspecify.annotations.NullMarked;
