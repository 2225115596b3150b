package dev.forewarn.engine.read;

import static org.apache.commons.io.ByteOrderMark.UTF_16BE;
import static org.apache.commons.io.ByteOrderMark.UTF_16LE;
import static org.apache.commons.io.ByteOrderMark.UTF_32BE;
import static org.apache.commons.io.ByteOrderMark.UTF_32LE;
import static org.apache.commons.io.ByteOrderMark.UTF_8;

import com.google.common.base.CharMatcher;
import dev.forewarn.engine.document.SourcePosition;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import org.apache.commons.io.input.BOMInputStream;

/** Turns a file's bytes into text. Only a byte order mark changes the encoding, since a guess could garble names unnoticed. */
public final class TextDecoder {
    private static final CharMatcher BOM = CharMatcher.is((char) 0xFEFF);

    private TextDecoder() {}

    /**
     * Decodes the encoding that a byte order mark names, and otherwise UTF-8. The mark is dropped; line ends are kept.
     *
     * @throws UndecodableTextException if the bytes are in another encoding, or are not text
     */
    public static String decode(byte[] bytes) {
        Charset charset = charsetOf(bytes, StandardCharsets.UTF_8);
        ByteBuffer in = ByteBuffer.wrap(bytes);
        CharBuffer out = CharBuffer.allocate(bytes.length);
        CoderResult result = charset.newDecoder().decode(in, out, true);
        String text = out.flip().toString();
        if (text.indexOf(0) >= 0) {
            throw new UndecodableTextException(
                    "the file is not text: it holds a zero byte. If it is UTF-16, save it as UTF-8", 1);
        }
        if (result.isError()) {
            int line = SourcePosition.at("", text, text.length()).line();

            throw new UndecodableTextException(
                    String.format(
                            Locale.ROOT,
                            "the file is not valid %s: see the byte 0x%02X on line %d. Save it as UTF-8",
                            charset.name(),
                            bytes[in.position()],
                            line),
                    line);
        }
        return BOM.trimLeadingFrom(text);
    }

    /** Returns the encoding that a byte order mark at the start of {@code bytes} names, if there is one. */
    public static Charset charsetOf(byte[] bytes, Charset withoutMark) {
        try (BOMInputStream input = BOMInputStream.builder()
                .setByteArray(bytes)
                .setByteOrderMarks(UTF_8, UTF_16LE, UTF_16BE, UTF_32LE, UTF_32BE)
                .get()) {
            return input.hasBOM() ? Charset.forName(input.getBOMCharsetName()) : withoutMark;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Drops a byte order mark, and turns every line end into a line feed. */
    public static String normalise(String text) {
        return BOM.trimLeadingFrom(text).replace("\r\n", "\n").replace('\r', '\n');
    }
}
