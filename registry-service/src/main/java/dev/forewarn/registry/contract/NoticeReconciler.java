package dev.forewarn.registry.contract;

/** Implemented by the proposals, which this package does not know. */
public interface NoticeReconciler {
    /** Makes the notices of a contract's open proposals match who is affected now. */
    void reconcileNotices(Contract contract);
}
