package dev.forewarn.migration.read;

import java.util.List;

/**
 * What became of a batch of reads. One that is rejected takes none of the others with it.
 *
 * @param unmatched reads of locations that no contract names
 * @param ignored reads by ignored readers, or sent with a key that is not for production
 */
public record ReadsResponse(int accepted, int unmatched, int ignored, List<RejectedRead> rejected) {

    /** @param index its position in the batch, from 0 */
    public record RejectedRead(int index, String code, String detail) {}
}
