package dev.forewarn.cli.table;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.forewarn.engine.read.TextDecoder;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** Turns a file's bytes into text: unpacks gzip, and follows a byte-order mark. No encoding is guessed. */
public final class TableText {

    private static final int HEAD = 1 << 18;
    private static final Pattern JSON = Pattern.compile("\\s*+(?:\\{|\\[\\s*+[{\\]])");

    private TableText() {}

    /** @param encoding applies to a file without a byte-order mark; null for UTF-8 */
    public static BufferedReader open(InputStream bytes, @Nullable Charset encoding) throws IOException {
        BufferedInputStream input = new BufferedInputStream(bytes);
        input.mark(4);
        String head = new String(input.readNBytes(4), ISO_8859_1);
        input.reset();
        if (head.startsWith("\u001f\u008b")) {
            return open(new GZIPInputStream(input, 1 << 16), encoding);
        }
        if (head.equals("PK\3\4") || head.equals("PAR1") || head.startsWith("\u00d0\u00cf\u0011")) {
            throw new TableException("this is a workbook, an archive or Parquet. Export it as CSV or JSON Lines.");
        }
        Charset charset = TextDecoder.charsetOf(head.getBytes(ISO_8859_1), encoding == null ? UTF_8 : encoding);
        if (charset.equals(UTF_8) && head.contains("\0")) {
            throw new TableException(
                    "line 1 is not UTF-8. Name the file's encoding with --encoding, such as UTF-16LE.");
        }
        BufferedReader text = new BufferedReader(new StrictReader(input, charset));
        text.mark(1);
        if (text.read() != '\ufeff') {
            text.reset();
        }
        return text;
    }

    /** Returns the first part of a text without consuming it. */
    public static String peek(BufferedReader text) throws IOException {
        text.mark(HEAD);
        char[] head = new char[HEAD];
        int length = 0;
        for (int read = 0; read >= 0 && length < HEAD; read = text.read(head, length, HEAD - length)) {
            length += read;
        }
        text.reset();
        return new String(head, 0, length);
    }

    /** Whether a text starts as a JSON object, or as a list of them. */
    public static boolean isJson(String head) {
        return JSON.matcher(head).lookingAt();
    }

    /** Refuses bytes that do not decode, and names their line. A guess would garble names with no warning. */
    private static final class StrictReader extends Reader {
        /** Replaces undecodable bytes, because a decoder that throws does not say where they are. */
        private static final char UNDECODABLE = '\uffff';

        private final Reader text;
        private final Charset charset;
        private long line = 1;

        StrictReader(InputStream bytes, Charset charset) {
            this.charset = charset;
            this.text = new InputStreamReader(
                    bytes,
                    charset.newDecoder()
                            .onMalformedInput(CodingErrorAction.REPLACE)
                            .onUnmappableCharacter(CodingErrorAction.REPLACE)
                            .replaceWith(String.valueOf(UNDECODABLE)));
        }

        @Override
        public int read(char[] into, int offset, int length) throws IOException {
            int read = text.read(into, offset, length);
            for (int at = offset; at < offset + read; at++) {
                if (into[at] == '\n') {
                    line++;
                } else if (into[at] == UNDECODABLE) {
                    throw new TableException(
                            "line %d is not %s. Name the file's encoding with --encoding, such as windows-1252."
                                    .formatted(line, charset.name()));
                }
            }
            return read;
        }

        @Override
        public void close() throws IOException {
            text.close();
        }
    }
}
