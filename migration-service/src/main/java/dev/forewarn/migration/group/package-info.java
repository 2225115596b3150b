/** Finds readers among Kafka's consumer groups: a group whose committed offset moves is reading. */
@NullMarked
package dev.forewarn.migration.group;

import org.jspecify.annotations.NullMarked;
