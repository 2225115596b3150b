package dev.forewarn.standalone;

import ch.qos.logback.classic.encoder.PatternLayoutEncoder;
import ch.qos.logback.classic.spi.ILoggingEvent;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.logging.logback.StructuredLogEncoder;
import org.springframework.core.env.Environment;

/** Writes the pattern's text, or JSON once the first service has started with {@code forewarn.log-format} set. */
public final class LogEncoder extends PatternLayoutEncoder {
    private @Nullable StructuredLogEncoder json;

    @Override
    public void start() {
        super.start();
        if (getContext().getObject(Environment.class.getName()) instanceof Environment settings) {
            String format = settings.getProperty("logging.structured.format.console", "");
            if (!format.isEmpty()) {
                StructuredLogEncoder structured = new StructuredLogEncoder();
                structured.setContext(getContext());
                structured.setFormat(format);
                structured.start();
                json = structured;
            }
        }
    }

    @Override
    public byte[] encode(ILoggingEvent event) {
        return json == null ? super.encode(event) : json.encode(event);
    }
}
