package dev.forewarn.cli.querylog;

import dev.forewarn.cli.connection.ServerOptions;
import dev.forewarn.cli.frame.Output;
import dev.forewarn.client.Reads;
import dev.forewarn.events.Wording;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/** Sends each batch to the server, and adds up its answers. */
final class ServerReadSink implements ReadSink {

    private static final int REJECTIONS_KEPT = 20;

    private record Rejection(String location, String consumer, Instant at, String code, String detail) {}

    private final Reads server;
    private final String source;
    private final List<Rejection> rejections = new ArrayList<>();
    private long accepted;
    private long unmatched;
    private long ignored;
    private long rejected;

    ServerReadSink(Reads server, String source) {
        this.server = server;
        this.source = source;
    }

    @Override
    public void take(List<DailyRead> batch) {
        List<Reads.Read> reads = batch.stream()
                .map(read -> new Reads.Read(
                        null, null, read.location(), read.consumer(), null, read.fields(), read.at(), read.count()))
                .toList();
        Reads.Report report = ServerOptions.ask(() -> server.report(source, reads));
        accepted += report.accepted();
        unmatched += report.unmatched();
        ignored += report.ignored();
        rejected += report.rejected().size();
        report.rejected().stream().limit(REJECTIONS_KEPT - rejections.size()).forEach(refusal -> {
            DailyRead read = batch.get(refusal.index());
            rejections.add(
                    new Rejection(read.location(), read.consumer(), read.at(), refusal.code(), refusal.detail()));
        });
    }

    @Override
    public boolean tookAll() {
        return rejected == 0;
    }

    @Override
    public void describe(ObjectNode json) {
        json.put("accepted", accepted)
                .put("unmatched", unmatched)
                .put("ignored", ignored)
                .put("rejected", rejected)
                .set("rejections", Output.toJson(rejections));
    }

    @Override
    public void print(Output output) {
        output.line("Reported %s as %s: %d accepted, %d of tables that no contract names, %d ignored, %d refused."
                .formatted(
                        Wording.count(accepted + unmatched + ignored + rejected, "read"),
                        source,
                        accepted,
                        unmatched,
                        ignored,
                        rejected));
        rejections.forEach(rejection -> output.remark("%s read by %s at %s: %s"
                .formatted(rejection.location(), rejection.consumer(), rejection.at(), rejection.detail())));
    }
}
