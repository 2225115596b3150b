package dev.forewarn.simulation.promise;

/** Why a consumer may be broken. The first that applies counts. */
public enum BreakJustification {
    /** Forewarn never acknowledged a subscription or a read that shows the use. */
    NO_EVIDENCE,
    /** It did, but only reads that are too old to count. */
    EVIDENCE_LAPSED,
    /** Its team answered {@code READY}. */
    AGREED,
    /** Its team got a notice of this very break, which was given a full notice period before. */
    HAD_ITS_TIME,
    /** Somebody wrote down why: for passing the gate, or for dismissing the reader. */
    REASON_ON_RECORD
}
