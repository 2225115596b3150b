package dev.forewarn.simulation.oracle;

/** @param item a field, or {@link Shape#WHOLE} */
record Use(String consumer, int major, String item) {}
