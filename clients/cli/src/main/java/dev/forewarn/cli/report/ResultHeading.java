package dev.forewarn.cli.report;

import static java.util.Objects.requireNonNullElse;

import dev.forewarn.client.Finding;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The file, contract and version that a result is about.
 *
 * @param text the file's content, in which a field's line is looked up
 */
public record ResultHeading(
        @Nullable String file,
        @Nullable String contract,
        @Nullable String version,
        String text) {
    public static final ResultHeading NOTHING = new ResultHeading(null, null, null, "");

    public static ResultHeading ofFile(Object file) {
        return new ResultHeading(file.toString(), null, null, "");
    }

    public ResultHeading numbered(String number) {
        return new ResultHeading(file, contract, number, text);
    }

    /** Such as "orders 2.0.0". */
    public String name() {
        if (contract == null) {
            return requireNonNullElse(file, "forewarn");
        }
        return version == null ? contract : contract + " " + version;
    }

    /** The line that declares the finding's field, if exactly one does; otherwise the first. */
    int lineOf(Finding finding) {
        List<String> lines = text.lines().toList();
        for (String path :
                Arrays.asList(finding.path(), finding.rule().endsWith("-renamed") ? finding.after() : null)) {
            if (path != null) {
                String name =
                        Pattern.quote(path.substring(path.lastIndexOf('.') + 1).replace("[]", ""));
                Pattern declaration =
                        Pattern.compile("\\bname[\"']?: *[\"']?%s(?![\\w.-])|^\\s*[\"']?%<s[\"']?:".formatted(name));
                int[] found = IntStream.range(0, lines.size())
                        .filter(i -> declaration.matcher(lines.get(i)).find())
                        .toArray();
                if (found.length == 1) {
                    return found[0] + 1;
                }
            }
        }
        return 1;
    }
}
