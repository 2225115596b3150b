package dev.forewarn.cli.querylog;

import dev.forewarn.cli.frame.Output;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/** Where an import's batches go, and what there is to say about that afterwards. */
interface ReadSink {

    void take(List<DailyRead> batch);

    /** Whether every read was taken. */
    boolean tookAll();

    void describe(ObjectNode json);

    void print(Output output);
}
