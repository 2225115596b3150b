package dev.forewarn.simulation.world;

/** What can strike a process at one of its writes. */
public enum WriteFault {
    WRITE_FAILS,
    /** The write is stored, and its process is told that it failed. */
    ANSWER_LOST,
    KILLED_BEFORE,
    KILLED_AFTER
}
