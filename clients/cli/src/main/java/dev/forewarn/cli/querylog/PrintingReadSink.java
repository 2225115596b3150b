package dev.forewarn.cli.querylog;

import dev.forewarn.cli.frame.Output;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/** Lists the reads in place of sending them. */
final class PrintingReadSink implements ReadSink {

    private static final int MOST_LISTED = 100_000;

    private final List<DailyRead> listed = new ArrayList<>();
    private long notListed;

    @Override
    public void take(List<DailyRead> batch) {
        int room = Math.min(batch.size(), MOST_LISTED - listed.size());
        listed.addAll(batch.subList(0, room));
        notListed += batch.size() - room;
    }

    @Override
    public boolean tookAll() {
        return true;
    }

    @Override
    public void describe(ObjectNode json) {
        json.put("notListed", notListed).set("reads", Output.toJson(sorted()));
    }

    @Override
    public void print(Output output) {
        String table = "";
        for (DailyRead read : sorted()) {
            if (!read.location().equals(table)) {
                table = read.location();
                output.line(table);
            }
            String fields = read.fields().isEmpty() ? "(no field)" : String.join(", ", read.fields());
            output.line("  %s  %s  %dx  %s".formatted(read.consumer(), read.at(), read.count(), fields));
        }
        if (notListed > 0) {
            output.line("and " + notListed + " more.");
        }
        output.line("This was a dry run: nothing was sent.");
    }

    private List<DailyRead> sorted() {
        return listed.stream()
                .sorted(Comparator.comparing(DailyRead::location)
                        .thenComparing(DailyRead::consumer)
                        .thenComparing(DailyRead::at))
                .toList();
    }
}
