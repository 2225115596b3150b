package dev.forewarn.engine.quality;

import dev.forewarn.engine.model.Model;

/**
 * Where a foreign key points.
 *
 * @param dataset the other table's own name, without its schema
 * @param keys that table as far as the key needs it: its key columns, with the types of the fields that refer to them
 */
public record ForeignKeyTarget(String dataset, Model keys) {}
