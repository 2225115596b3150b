package dev.forewarn.cli.querylog;

import dev.forewarn.cli.frame.Output;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/** Takes an import's batches of reads, and afterwards reports what became of them. */
interface ReadSink {

    void take(List<DailyRead> batch);

    boolean tookAll();

    void describe(ObjectNode json);

    void print(Output output);
}
