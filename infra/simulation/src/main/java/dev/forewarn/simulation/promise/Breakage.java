package dev.forewarn.simulation.promise;

import java.util.Set;

/** These fields of a major are no longer where, or what, its consumers expect. */
record Breakage(int major, Set<String> fields) {}
