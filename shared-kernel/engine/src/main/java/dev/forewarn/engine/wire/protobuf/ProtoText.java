package dev.forewarn.engine.wire.protobuf;

import com.google.protobuf.DescriptorProtos.Edition;
import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.DescriptorProtos.SourceCodeInfo;
import com.squareup.wire.Syntax;
import com.squareup.wire.schema.Location;
import com.squareup.wire.schema.internal.parser.ProtoFileElement;
import com.squareup.wire.schema.internal.parser.ProtoParser;
import dev.forewarn.engine.wire.InvalidSchemaException;
import dev.forewarn.engine.wire.SchemaText;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One {@code .proto} file, parsed and not yet linked. Its descriptor carries the place and comment of each message, enum
 * and field as {@code source_code_info}, as protoc's does.
 */
record ProtoText(FileDescriptorProto proto, Map<String, Location> places) {
    private static final Pattern EDITION = Pattern.compile("(?m)^[ \\t]*edition\\s*=\\s*[\"'](\\w+)[\"']");
    private static final Pattern BARE_RESERVED_NAMES = Pattern.compile("\\breserved\\s+[A-Za-z_][\\w\\s,]*+;");
    private static final Pattern SYNTAX_ERROR = Pattern.compile("(?s)Syntax error in .*?:(\\d+):(\\d+): (.*)");

    static ProtoText parse(String name, String source) {
        String text = SchemaText.screened(source).replace("\r\n", "\n");
        FileDescriptorProto.Builder file = FileDescriptorProto.newBuilder().setName(name);
        Matcher edition = EDITION.matcher(text);
        if (edition.find()) {
            file.setSyntax("editions").setEdition(edition(edition, text));
            text = asProto3(edition);
        }
        ProtoFileElement element = element(name, text);
        if (!file.hasEdition() && element.getSyntax() == Syntax.PROTO_3) {
            file.setSyntax("proto3");
        }
        if (element.getPackageName() != null) {
            file.setPackage(element.getPackageName());
        }
        file.addAllDependency(element.getImports()).addAllDependency(element.getWeakImports());
        for (String path : element.getPublicImports()) {
            file.addPublicDependency(file.getDependencyCount()).addDependency(path);
        }
        ProtoOptions.ofFile(element.getOptions()).ifPresent(file::setOptions);
        ProtoOptions.features(element.getOptions())
                .ifPresent(set -> file.getOptionsBuilder().setFeatures(set));
        DescriptorBuilder declarations = new DescriptorBuilder(file);
        declarations.addAll(element);
        file.setSourceCodeInfo(SourceCodeInfo.newBuilder().addAllLocation(declarations.sourceInfo()));
        return new ProtoText(file.build(), declarations.places());
    }

    InvalidSchemaException faultAt(String symbol, String message) {
        Location place = places.get(symbol);
        return place == null ? new InvalidSchemaException(message, 1, 1) : fault(place, message);
    }

    static InvalidSchemaException fault(Location place, String message) {
        return new InvalidSchemaException(message, place.getLine(), place.getColumn());
    }

    private static Edition edition(Matcher declared, String text) {
        return switch (declared.group(1)) {
            case "2023" -> Edition.EDITION_2023;
            case "2024" -> Edition.EDITION_2024;
            default ->
                throw InvalidSchemaException.at(
                        text, declared.start(1), "Edition " + declared.group(1) + " is not known. Use 2023 or 2024.");
        };
    }

    /** Rewrites an edition as proto3, since the parser knows no editions. Only the quoting of reserved names differs. */
    private static String asProto3(Matcher edition) {
        return BARE_RESERVED_NAMES
                .matcher(edition.replaceFirst("syntax = \"proto3\""))
                .replaceAll(names -> names.group().replaceAll("(?<=[\\s,])(\\w+)", "\"$1\""));
    }

    private static ProtoFileElement element(String name, String text) {
        try {
            return ProtoParser.Companion.parse(Location.get(name), text);
        } catch (RuntimeException e) {
            String message = String.valueOf(e.getMessage());
            Matcher error = SYNTAX_ERROR.matcher(message);
            if (error.matches()) {
                throw new InvalidSchemaException(
                        "Not valid Protobuf: " + error.group(3),
                        Integer.parseInt(error.group(1)),
                        Integer.parseInt(error.group(2)));
            }
            throw new InvalidSchemaException("Not valid Protobuf: " + message, 1, 1);
        }
    }
}
