package dev.forewarn.registry.contract;

/** Has a part in the decision that publishes a version. */
public interface PublicationListener {
    /** @param major the one whose newest version was just published */
    void published(Contract contract, Major major);
}
