package dev.forewarn.engine.read;

import dev.forewarn.engine.document.SourcePosition;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;
import java.util.Locale;

/** Turns files as people save them into text. */
public final class TextDecoder {
    private static final char BOM = 0xFEFF;

    private TextDecoder() {}

    /**
     * Decodes UTF-8, UTF-16 or UTF-32, with or without a byte order mark. The mark is dropped; line ends are kept.
     *
     * @throws UndecodableTextException if the bytes are in another encoding, or are not text
     */
    public static String decode(byte[] bytes) {
        Charset charset = charsetOf(bytes);
        ByteBuffer in = ByteBuffer.wrap(bytes);
        CharBuffer out = CharBuffer.allocate(bytes.length);
        CoderResult result = charset.newDecoder().decode(in, out, true);
        String text = out.flip().toString();
        if (text.indexOf(0) >= 0) {
            throw new UndecodableTextException("the file is not text: it holds a zero byte", 1);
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
        return withoutBom(text);
    }

    /** The text as the readers see it: no byte order mark, and one kind of line end. */
    public static String normalise(String text) {
        return withoutBom(text).replace("\r\n", "\n").replace('\r', '\n');
    }

    private static String withoutBom(String text) {
        int start = 0;
        while (start < text.length() && text.charAt(start) == BOM) {
            start++;
        }
        return text.substring(start);
    }

    /** A file without a mark starts with an ASCII character, whose zero bytes tell the encoding. */
    private static Charset charsetOf(byte[] b) {
        if (b.length >= 4 && b[0] == 0 && b[1] == 0) {
            return Charset.forName("UTF-32BE");
        }
        if (b.length >= 4 && b[2] == 0 && b[3] == 0) {
            return Charset.forName("UTF-32LE");
        }
        if (b.length >= 2 && (b[0] == 0 || (b[0] == (byte) 0xFE && b[1] == (byte) 0xFF))) {
            return StandardCharsets.UTF_16BE;
        }
        if (b.length >= 2 && (b[1] == 0 || (b[0] == (byte) 0xFF && b[1] == (byte) 0xFE))) {
            return StandardCharsets.UTF_16LE;
        }
        return StandardCharsets.UTF_8;
    }
}
