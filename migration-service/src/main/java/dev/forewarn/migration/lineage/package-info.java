/** Takes OpenLineage run events as reads: a job reads its inputs. */
@NullMarked
package dev.forewarn.migration.lineage;

import org.jspecify.annotations.NullMarked;
