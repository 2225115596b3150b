package dev.forewarn.cli.querylog;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Groups reads into requests that the server's limits allow. */
final class ReadBatcher {

    static final int MOST_READS = 10_000;

    /** A batch of this size stays under 4 MiB, even if every character takes three bytes. */
    private static final int MOST_CHARACTERS = 1_300_000;

    private static final int CHARACTERS_AROUND_A_READ = 100;
    private static final int CHARACTERS_AROUND_A_FIELD = 3;

    private final Consumer<List<DailyRead>> send;
    private final List<DailyRead> waiting = new ArrayList<>();
    private int characters;

    ReadBatcher(Consumer<List<DailyRead>> send) {
        this.send = send;
    }

    void add(DailyRead read) {
        int size = CHARACTERS_AROUND_A_READ
                + read.location().length()
                + read.consumer().length()
                + read.fields().stream()
                        .mapToInt(field -> field.length() + CHARACTERS_AROUND_A_FIELD)
                        .sum();
        if (waiting.size() == MOST_READS || (characters + size > MOST_CHARACTERS && !waiting.isEmpty())) {
            flush();
        }
        waiting.add(read);
        characters += size;
    }

    /** Sends even an empty batch, which tells the server that the source is alive. */
    void flush() {
        send.accept(List.copyOf(waiting));
        waiting.clear();
        characters = 0;
    }
}
