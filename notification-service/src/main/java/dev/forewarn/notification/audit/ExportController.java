package dev.forewarn.notification.audit;

import dev.forewarn.lifecycle.access.Caller;
import dev.forewarn.platform.view.Page;
import dev.forewarn.platform.view.Paging;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletResponse;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpHeaders;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/audit/export")
@Tag(name = "Audit")
record ExportController(AuditTrail trail) {
    private static final int PAGE = 1000;

    /** Writes to a temporary file first, so that a failure half-way gives an error, and never a truncated export. */
    @GetMapping
    @Operation(summary = "Export all entries that match, as csv or jsonl")
    void exportAudit(
            Caller caller,
            @ParameterObject AuditTrail.Query query,
            @RequestParam(defaultValue = "csv") String format,
            HttpServletResponse response)
            throws IOException {
        ExportFormat form = ExportFormat.named(format);
        Path file = Files.createTempFile("forewarn-audit", null);
        try {
            try (Writer out =
                    new BufferedWriter(new OutputStreamWriter(Files.newOutputStream(file), StandardCharsets.UTF_8))) {
                form.begin(out);
                Paging paging = new Paging(PAGE, null);
                do {
                    Page<AuditEntry> page = trail.page(caller, query, paging);
                    for (AuditEntry entry : page.items()) {
                        form.write(entry, out);
                    }
                    paging = new Paging(PAGE, page.next());
                } while (paging.cursor() != null);
            }
            response.setContentType(form.contentType());
            response.setContentLengthLong(Files.size(file));
            response.setHeader(HttpHeaders.CONTENT_DISPOSITION, "attachment; filename=\"" + form.fileName() + "\"");
            Files.copy(file, response.getOutputStream());
        } finally {
            Files.delete(file);
        }
    }
}
