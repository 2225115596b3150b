package dev.forewarn.simulation.world;

/** How the services run. */
public enum DeploymentMode {
    /** They ask each other directly how far their logs have come, as under {@code serve}. Each still fails by itself. */
    TOGETHER(1),
    /** They ask through Kafka. */
    APART(1),
    REPLICATED(2);

    final int replicas;

    DeploymentMode(int replicas) {
        this.replicas = replicas;
    }
}
