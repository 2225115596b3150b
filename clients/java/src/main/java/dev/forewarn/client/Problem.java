package dev.forewarn.client;

/**
 * Something that is wrong with a contract file.
 *
 * @param severity {@code ERROR} or {@code WARNING}
 */
public record Problem(String severity, String file, int line, int column, String message) {}
