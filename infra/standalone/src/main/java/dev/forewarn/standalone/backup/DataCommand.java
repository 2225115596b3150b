package dev.forewarn.standalone.backup;

import com.mongodb.ConnectionString;
import com.mongodb.MongoClientSettings;
import com.mongodb.MongoException;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import dev.forewarn.standalone.setting.StandaloneSettings;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options and error handling that {@code backup} and {@code restore} share. */
abstract class DataCommand implements Callable<Integer> {
    private static final int UNREACHABLE = 3;
    private static final int SNAPSHOT_TOO_OLD = 239;

    @Option(names = "--data", paramLabel = "DIR", description = "The site's data folder (default: ${DEFAULT-VALUE}).")
    Path data = Path.of("forewarn-data");

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    @SuppressWarnings("UnusedVariable")
    private boolean help;

    @Spec
    private CommandSpec command;

    abstract int run(DataStore dataStore, PrintWriter out) throws IOException;

    @Override
    public final Integer call() {
        try {
            return run(
                    new DataStore(StandaloneSettings.of(command)),
                    command.commandLine().getOut());
        } catch (MongoException e) {
            return fail(
                    UNREACHABLE,
                    e.getCode() == SNAPSHOT_TOO_OLD
                            ? "The backup took longer than MongoDB keeps a snapshot. Raise its minSnapshotHistoryWindowInSeconds."
                            : "MongoDB failed: " + e.getMessage());
        } catch (IOException e) {
            return fail(ExitCode.USAGE, "A file cannot be read or written: " + e);
        }
    }

    /** Connects with a short time-out, so that a server which is down shows in seconds. The URI can override it. */
    static MongoClient connect(String uri) {
        return MongoClients.create(MongoClientSettings.builder()
                .applyToClusterSettings(cluster -> cluster.serverSelectionTimeout(10, TimeUnit.SECONDS))
                .applyConnectionString(new ConnectionString(uri))
                .build());
    }

    private int fail(int status, String why) {
        command.commandLine().getErr().println("forewarn " + command.name() + ": " + why);
        return status;
    }
}
