/** Imports from files: contracts, dbt manifests, and exports of AWS Glue Schema Registry. */
@NullMarked
package dev.forewarn.cli.imports.file;

import org.jspecify.annotations.NullMarked;
