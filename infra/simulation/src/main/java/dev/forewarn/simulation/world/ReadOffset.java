package dev.forewarn.simulation.world;

/** A reader's place in a topic or a log. It is shared by a service's replicas, and outlives them. */
final class ReadOffset {
    private int position;
    private boolean held;

    int position() {
        return position;
    }

    boolean moves(long end) {
        return !held && position < end;
    }

    void advance(int by) {
        position += by;
    }

    void rewind(int by) {
        position = Math.max(0, position - by);
    }

    void hold(boolean holding) {
        held = holding;
    }
}
