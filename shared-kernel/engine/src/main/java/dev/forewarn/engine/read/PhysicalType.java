package dev.forewarn.engine.read;

import dev.forewarn.engine.model.DataType;
import dev.forewarn.engine.model.Field;
import dev.forewarn.engine.model.Presence;
import dev.forewarn.engine.model.Range;
import dev.forewarn.engine.model.TypeKind;
import dev.forewarn.engine.wording.Spelling;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a type as a database writes it: {@code NUMERIC(8, 3)}, {@code text[]}, {@code array<struct<a:int>>}. */
final class PhysicalType {
    private static final int LONGEST = 100_000;
    private static final Pattern OPTIONAL_SPACE = Pattern.compile(" ?([(<,:\\[]) ?| ([)>\\]])");
    private static final Pattern SIZE =
            Pattern.compile("[(\\[](\\d{1,10}|max|\\*)(?: char| byte)?(?:,(-?\\d{1,6}))?[)\\]]");
    private static final Pattern MEMBER = Pattern.compile("(`[^`]*`|\"[^\"]*\"|[^ :<(]+)[ :](.+)");

    private PhysicalType() {}

    /**
     * Gives the field its type, its length, and the children that the type spells out, unless it has some.
     *
     * @return whether the name is a known one; if not, the type is known by that name alone
     */
    static boolean read(String written, FieldDraft field) {
        field.context().charge(field.place, written.length());
        String text = written.length() > LONGEST
                ? written
                : OPTIONAL_SPACE
                        .matcher(written.strip().replaceAll("\\s+", " "))
                        .replaceAll("$1$2");
        String lower = text.toLowerCase(Locale.ROOT);
        if (lower.endsWith("[]") && lower.length() > 2) {
            field.type = DataType.of(TypeKind.ARRAY).named("array");
            readChildren(field, List.of(text.substring(0, text.length() - 2)));
            return true;
        }
        if (lower.isEmpty()) {
            return false;
        }
        if (container(text, field) || scalar(lower, field)) {
            return true;
        }
        field.type = DataType.of(TypeKind.OTHER).named(lower);
        return false;
    }

    /** Reads the type under a key, if there is one. An unknown one gets a warning, unless it is a template. */
    static void declare(MappingReader section, String key, FieldDraft field) {
        String type = section.text(key);
        if (type != null
                && !read(type, field)
                && !type.contains("{")
                && section.context().takesWarnings()) {
            section.context()
                    .warn(
                            section.placeOf(key),
                            "unknown type '" + type + "'" + Spelling.suggest(type, TypeNames.names()));
        }
    }

    private static boolean scalar(String name, FieldDraft field) {
        Matcher size = SIZE.matcher(name);
        boolean sized = size.find();
        String base = sized ? name.substring(0, size.start()) + name.substring(size.end()) : name;
        DataType type = TypeNames.of(base.replace(" unsigned", ""));
        if (type == null) {
            return false;
        }
        type = (base.endsWith(" unsigned") ? type.withoutSign() : type).named(name);
        if (sized && Character.isDigit(size.group(1).charAt(0))) {
            int digits = (int) Math.min(Integer.MAX_VALUE, Long.parseLong(size.group(1)));
            switch (type.kind()) {
                case STRING, BYTES -> field.characters = field.characters.intersect(Range.atMost(size.group(1), false));
                case DECIMAL, NUMBER ->
                    type = type.withKind(TypeKind.DECIMAL)
                            .sized(digits, size.group(2) == null ? 0 : Integer.parseInt(size.group(2)));
                case TIME, TIMESTAMP -> type = type.sized(digits, 0);
                case FLOAT -> type = type.sized(digits > 24 ? 64 : type.size(), 0);
                default -> {}
            }
        }
        if (base.equals("uuid") || base.equals("uniqueidentifier")) {
            field.format = SharedKeywords.first(field.format, "uuid");
        }
        field.type = type;
        return true;
    }

    private static boolean container(String text, FieldDraft field) {
        int open = 0;
        while (open < text.length() && Character.isLetter(text.charAt(open))) {
            open++;
        }
        String name = text.substring(0, open).toLowerCase(Locale.ROOT);
        DataType type = TypeNames.of(name);
        boolean bracketed = (text.startsWith("<", open) && text.endsWith(">"))
                || (text.startsWith("(", open) && text.endsWith(")"));
        if (type == null || !bracketed) {
            return false;
        }
        List<String> arguments = split(text.substring(open + 1, text.length() - 1));
        boolean fits = switch (type.kind()) {
            case ARRAY -> arguments.size() == 1;
            case MAP -> arguments.size() == 2;
            case OBJECT ->
                arguments.stream().allMatch(member -> MEMBER.matcher(member).matches());
            default -> false;
        };
        if (fits) {
            field.type = type.named(name);
            readChildren(field, arguments);
        }
        return fits;
    }

    private static void readChildren(FieldDraft field, List<String> arguments) {
        if (field.type.kind() == TypeKind.MAP) {
            field.mapKeys(child(field, FieldDraft.part(field.context(), field.place), arguments.get(0))
                    .kind());
        }
        if (!field.children.isEmpty()) {
            return;
        }
        if (field.type.kind() != TypeKind.OBJECT) {
            field.children.add(
                    child(field, FieldDraft.part(field.context(), field.place), arguments.get(arguments.size() - 1)));
            return;
        }
        Set<String> names = new HashSet<>();
        for (String argument : arguments) {
            Matcher member = MEMBER.matcher(argument);
            String name = member.matches() ? member.group(1).replaceAll("[`\"]", "") : "";
            if (names.add(name)) {
                field.children.add(child(field, FieldDraft.field(field.context(), field.place, name), member.group(2)));
            }
        }
    }

    private static Field child(FieldDraft parent, FieldDraft child, String type) {
        String suffix = " not null";
        boolean required = type.regionMatches(true, type.length() - suffix.length(), suffix, 0, suffix.length());
        child.presence = Presence.of(required);
        parent.context()
                .nested(
                        parent.place,
                        () -> read(required ? type.substring(0, type.length() - suffix.length()) : type, child));
        return child.build();
    }

    private static List<String> split(String arguments) {
        List<String> parts = new ArrayList<>();
        int depth = 0;
        int start = 0;
        for (int i = 0; i < arguments.length(); i++) {
            char c = arguments.charAt(i);
            depth += c == '<' || c == '(' ? 1 : c == '>' || c == ')' ? -1 : 0;
            if (c == ',' && depth == 0) {
                parts.add(arguments.substring(start, i));
                start = i + 1;
            }
        }
        parts.add(arguments.substring(start));
        return parts;
    }
}
