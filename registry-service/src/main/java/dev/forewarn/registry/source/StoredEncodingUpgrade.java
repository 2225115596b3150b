package dev.forewarn.registry.source;

import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.List;

/** Format 1 stored UTF-16 and UTF-32 files that had no byte order mark. They get one as they are loaded, so that they still decode. */
final class StoredEncodingUpgrade {
    private StoredEncodingUpgrade() {}

    /** Such a file starts with an ASCII character, whose zero bytes tell the encoding. Any other file is returned as it is. */
    static byte[] withByteOrderMark(byte[] file) {
        for (String encoding : List.of("UTF-32BE", "UTF-32LE", "UTF-16BE", "UTF-16LE")) {
            Charset charset = Charset.forName(encoding);
            byte[] mark = "\uFEFF".getBytes(charset);
            if (file.length >= mark.length && new String(file, 0, mark.length, charset).matches("[\\x01-\\x7F]")) {
                return ByteBuffer.allocate(mark.length + file.length)
                        .put(mark)
                        .put(file)
                        .array();
            }
        }
        return file;
    }
}
