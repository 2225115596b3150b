package dev.forewarn.registry.subject;

/**
 * One schema's use of another.
 *
 * @param name what the schema's text calls it
 * @param id what that version was when the reference was made
 */
public record SchemaReference(String name, SubjectName subject, int version, int id) {}
