package dev.forewarn.registry.subject;

/**
 * A schema's reference to a version of another subject.
 *
 * @param name what the schema's text calls it
 * @param id the schema that the version had when the reference was made
 */
public record SchemaReference(String name, SubjectName subject, int version, int id) {}
