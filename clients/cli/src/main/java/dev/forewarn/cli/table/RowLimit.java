package dev.forewarn.cli.table;

import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;

/** Limits a row's length, so that a quote which never closes cannot pull the rest of a file into memory. */
public final class RowLimit extends FilterReader {
    private static final int LONGEST_ROW = 32 << 20;

    private long length;

    public static final class ExceededException extends IOException {}

    public RowLimit(Reader text) {
        super(text);
    }

    public void rowEnded() {
        length = 0;
    }

    @Override
    public int read(char[] buffer, int offset, int most) throws IOException {
        int read = super.read(buffer, offset, most);
        length += Math.max(read, 0);
        if (length > LONGEST_ROW) {
            throw new ExceededException();
        }
        return read;
    }
}
