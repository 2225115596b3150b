package dev.forewarn.simulation.oracle;

/** @param item a field, or {@link VersionShape#WHOLE} */
record FieldUse(String consumer, int major, String item) {}
