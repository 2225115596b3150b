package dev.forewarn.notification.audit;

import dev.forewarn.events.EventJson;
import dev.forewarn.lifecycle.Refusal;
import java.io.IOException;
import java.io.Writer;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.QuoteMode;
import tools.jackson.databind.JsonNode;

/** The file formats in which the audit trail can be exported. */
enum ExportFormat {
    CSV("text/csv") {
        @Override
        void begin(Writer out) throws IOException {
            QUOTED.printRecord(out, COLUMNS.toArray());
        }

        @Override
        void write(AuditEntry entry, Writer out) throws IOException {
            JsonNode json = EventJson.MAPPER.valueToTree(entry);
            QUOTED.printRecord(
                    out, COLUMNS.stream().map(name -> cell(json.path(name))).toArray());
        }
    },

    JSONL("application/x-ndjson") {
        @Override
        void write(AuditEntry entry, Writer out) throws IOException {
            out.append(EventJson.MAPPER.writeValueAsString(entry)).append('\n');
        }
    };

    /** The components of {@link AuditEntry} that a CSV file has, in their order. */
    private static final List<String> COLUMNS =
            List.of("id,at,type,actor,team,contract,proposal,deprecation,summary,reason,ref,override,data".split(","));

    private static final CSVFormat QUOTED =
            CSVFormat.RFC4180.builder().setQuoteMode(QuoteMode.ALL).get();

    /** Matches the start of a cell that a spreadsheet may run as a formula, also in full-width characters. */
    private static final Pattern FORMULA = Pattern.compile("[\\t\\r\\n]|(?U)\\s*+[-=+@－＝＋＠]");

    private final String mediaType;

    ExportFormat(String mediaType) {
        this.mediaType = mediaType;
    }

    static ExportFormat named(String name) {
        return Arrays.stream(values())
                .filter(format -> format.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> Refusal.invalid("unknown-format", "'format' must be csv or jsonl."));
    }

    String contentType() {
        return mediaType + ";charset=UTF-8";
    }

    String fileName() {
        return "forewarn-audit." + name().toLowerCase(Locale.ROOT);
    }

    void begin(Writer out) throws IOException {}

    abstract void write(AuditEntry entry, Writer out) throws IOException;

    private static String cell(JsonNode value) {
        String text = value.isContainer() ? value.toString() : value.asString("");
        return FORMULA.matcher(text).lookingAt() ? "'" + text : text;
    }
}
