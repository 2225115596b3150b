package dev.forewarn.cli.frame;

import java.io.PrintWriter;
import java.util.Locale;

/** One line of a terminal that shows the progress of some work, and is cleared at its end. */
public final class ProgressLine implements AutoCloseable {
    private static final int WIDTH = 30;

    private final PrintWriter terminal;
    private String shown = "";

    public ProgressLine(PrintWriter terminal) {
        this.terminal = terminal;
    }

    /** A total of 0 is unknown, and has no bar. */
    public void show(long done, long total, String amount) {
        int percent = total == 0 ? 0 : (int) Math.min(100, 100 * done / total);
        int filled = WIDTH * percent / 100;
        show(
                total == 0
                        ? amount
                        : String.format(
                                Locale.ROOT,
                                "[%s%s] %3d%%  %s",
                                "#".repeat(filled),
                                " ".repeat(WIDTH - filled),
                                percent,
                                amount));
    }

    @Override
    public void close() {
        show(" ".repeat(shown.length()));
        show("");
    }

    private void show(String line) {
        if (!line.equals(shown)) {
            shown = line;
            terminal.print("\r" + line);
            terminal.flush();
        }
    }
}
