package dev.forewarn.engine.document;

/** A text cannot be read any further. The message names the cause. */
public final class DocumentException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient Place place;

    public DocumentException(Place place, String message) {
        super(message);
        this.place = place;
    }

    public Place place() {
        return place;
    }
}
