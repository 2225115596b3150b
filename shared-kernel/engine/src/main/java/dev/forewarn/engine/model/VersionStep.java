package dev.forewarn.engine.model;

/** How far a version number must move, from least to most. */
public enum VersionStep {
    NONE,
    PATCH,
    MINOR,
    MAJOR
}
