package dev.forewarn.simulation.world;

/** What a thread of a real process would do next: a timer's round, a follower's batch, or a poll of Kafka. */
interface Job {

    boolean ready();

    void run();
}
