package dev.forewarn.cli.frame;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.util.Locale;

/** Shows how much of a stream has been read. */
public final class ProgressBar extends FilterInputStream {
    private final ProgressLine line;
    private final long size;
    private long read;

    /** A size of 0 is unknown, as for a pipe. */
    public ProgressBar(InputStream bytes, long size, PrintWriter terminal) {
        super(bytes);
        this.size = size;
        this.line = new ProgressLine(terminal);
    }

    @Override
    public int read(byte[] buffer, int offset, int most) throws IOException {
        int count = super.read(buffer, offset, most);
        read += Math.max(count, 0);
        line.show(read, size, String.format(Locale.ROOT, "%.1f MB", read / 1e6));
        return count;
    }

    @Override
    public void close() throws IOException {
        line.close();
        super.close();
    }
}
