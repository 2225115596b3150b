package dev.forewarn.engine.wire.protobuf;

import com.google.protobuf.DescriptorProtos.DescriptorProto;
import com.google.protobuf.DescriptorProtos.EnumDescriptorProto;
import com.google.protobuf.DescriptorProtos.FieldDescriptorProto;
import com.google.protobuf.DescriptorProtos.FieldDescriptorProto.Label;
import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.DescriptorProtos.SourceCodeInfo;
import com.squareup.wire.schema.Field;
import com.squareup.wire.schema.Location;
import com.squareup.wire.schema.internal.parser.EnumConstantElement;
import com.squareup.wire.schema.internal.parser.EnumElement;
import com.squareup.wire.schema.internal.parser.ExtendElement;
import com.squareup.wire.schema.internal.parser.ExtensionsElement;
import com.squareup.wire.schema.internal.parser.FieldElement;
import com.squareup.wire.schema.internal.parser.GroupElement;
import com.squareup.wire.schema.internal.parser.MessageElement;
import com.squareup.wire.schema.internal.parser.OneOfElement;
import com.squareup.wire.schema.internal.parser.ProtoFileElement;
import com.squareup.wire.schema.internal.parser.TypeElement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import kotlin.ranges.IntRange;

/** Turns a file's parsed declarations into descriptor messages, with the checks that protobuf-java leaves to protoc. */
final class DescriptorBuilder {
    private final FileDescriptorProto.Builder file;
    private final Map<String, Location> places = new HashMap<>();
    private final List<SourceCodeInfo.Location> sourceInfo = new ArrayList<>();

    /** A declaration's full name, and its path within the file's descriptor. */
    private record Scope(String name, List<Integer> path) {
        Scope child(String child, int kind, int index) {
            return new Scope(
                    name.isEmpty() ? child : name + "." + child,
                    Stream.concat(path.stream(), Stream.of(kind, index)).toList());
        }
    }

    /** A field as written, and the index of its oneof, if it has one. */
    private record Member(FieldElement field, int oneof, boolean group) {}

    DescriptorBuilder(FileDescriptorProto.Builder file) {
        this.file = file;
    }

    Map<String, Location> places() {
        return places;
    }

    List<SourceCodeInfo.Location> sourceInfo() {
        return sourceInfo;
    }

    void addAll(ProtoFileElement element) {
        Scope root = new Scope(file.getPackage(), List.of());
        for (TypeElement type : element.getTypes()) {
            if (type instanceof MessageElement message) {
                int kind = FileDescriptorProto.MESSAGE_TYPE_FIELD_NUMBER;
                file.addMessageType(message(message, root.child(type.getName(), kind, file.getMessageTypeCount())));
            } else if (type instanceof EnumElement choice) {
                int kind = FileDescriptorProto.ENUM_TYPE_FIELD_NUMBER;
                file.addEnumType(enumeration(choice, root.child(type.getName(), kind, file.getEnumTypeCount())));
            }
        }
        file.addAllExtension(extensions(element.getExtendDeclarations()));
    }

    private DescriptorProto message(MessageElement element, Scope scope) {
        note(scope, element.getLocation(), element.getDocumentation());
        DescriptorProto.Builder message = DescriptorProto.newBuilder().setName(element.getName());
        for (TypeElement type : element.getNestedTypes()) {
            if (type instanceof MessageElement nested) {
                message.addNestedType(message(nested, nestedScope(scope, type.getName(), message)));
            } else if (type instanceof EnumElement choice) {
                int kind = DescriptorProto.ENUM_TYPE_FIELD_NUMBER;
                message.addEnumType(enumeration(choice, scope.child(type.getName(), kind, message.getEnumTypeCount())));
            }
        }
        Reservations reserved = Reservations.of(element.getReserveds());
        for (Member member : members(element, message, scope)) {
            reserved.refuse(
                    member.field().getName(),
                    member.field().getTag(),
                    member.field().getLocation());
            addField(member, message, scope);
        }
        message.addAllReservedName(reserved.names());
        reserved.numbers()
                .forEach(range -> message.addReservedRangeBuilder()
                        .setStart(range.getFirst())
                        .setEnd(end(range)));
        for (ExtensionsElement ranges : element.getExtensions()) {
            for (IntRange range : Reservations.ofValues(ranges.getValues()).numbers()) {
                message.addExtensionRangeBuilder().setStart(range.getFirst()).setEnd(end(range));
            }
        }
        ProtoOptions.features(element.getOptions())
                .ifPresent(set -> message.getOptionsBuilder().setFeatures(set));
        if (ProtoOptions.isSet(element.getOptions(), "deprecated")) {
            message.getOptionsBuilder().setDeprecated(true);
        }
        return message.addAllExtension(extensions(element.getExtendDeclarations()))
                .build();
    }

    /** Returns all fields in source order, and declares the message's oneofs and group types as a side effect. */
    private List<Member> members(MessageElement element, DescriptorProto.Builder message, Scope scope) {
        List<Member> members = new ArrayList<>();
        element.getFields().forEach(field -> members.add(new Member(field, -1, false)));
        element.getGroups().forEach(group -> members.add(new Member(group(group, message, scope), -1, true)));
        for (OneOfElement oneof : element.getOneOfs()) {
            int index = message.getOneofDeclCount();
            message.addOneofDeclBuilder().setName(oneof.getName());
            oneof.getFields().forEach(field -> members.add(new Member(field, index, false)));
            oneof.getGroups().forEach(group -> members.add(new Member(group(group, message, scope), index, true)));
        }
        members.sort(Comparator.comparing(
                member -> member.field().getLocation(),
                Comparator.comparingInt(Location::getLine).thenComparingInt(Location::getColumn)));
        return members;
    }

    private FieldElement group(GroupElement group, DescriptorProto.Builder parent, Scope scope) {
        DescriptorProto.Builder type = DescriptorProto.newBuilder().setName(group.getName());
        Scope inner = nestedScope(scope, group.getName(), parent);
        group.getFields().forEach(field -> addField(new Member(field, -1, false), type, inner));
        parent.addNestedType(type);
        String name = group.getName().toLowerCase(Locale.ROOT);
        return new FieldElement(
                group.getLocation(),
                group.getLabel(),
                group.getName(),
                name,
                null,
                null,
                group.getTag(),
                group.getDocumentation(),
                List.of());
    }

    private void addField(Member member, DescriptorProto.Builder message, Scope scope) {
        FieldElement element = member.field();
        Scope own = scope.child(element.getName(), DescriptorProto.FIELD_FIELD_NUMBER, message.getFieldCount());
        note(own, element.getLocation(), element.getDocumentation());
        FieldDescriptorProto.Builder field = FieldDescriptors.of(element, isProto3());
        FieldDescriptors.mapEntry(element).ifPresent(entry -> {
            message.addNestedType(entry);
            field.setLabel(Label.LABEL_REPEATED).setTypeName(entry.getName());
        });
        if (member.group()) {
            field.setType(FieldDescriptorProto.Type.TYPE_GROUP);
        }
        if (member.oneof() >= 0) {
            field.setOneofIndex(member.oneof());
        } else if (element.getLabel() == Field.Label.OPTIONAL && isProto3()) {
            field.setProto3Optional(true).setOneofIndex(message.getOneofDeclCount());
            message.addOneofDeclBuilder().setName("_" + element.getName());
        }
        message.addField(field);
    }

    /** Leaves out extensions of Google's option messages, since they only declare custom options, which are ignored. */
    private List<FieldDescriptorProto> extensions(List<ExtendElement> extensions) {
        return extensions.stream()
                .filter(extend -> !extend.getName().contains("google.protobuf."))
                .flatMap(extend -> extend.getFields().stream()
                        .map(element -> FieldDescriptors.of(element, isProto3())
                                .setExtendee(extend.getName())
                                .build()))
                .toList();
    }

    private EnumDescriptorProto enumeration(EnumElement element, Scope scope) {
        note(scope, element.getLocation(), element.getDocumentation());
        EnumDescriptorProto.Builder choice = EnumDescriptorProto.newBuilder().setName(element.getName());
        Reservations reserved = Reservations.of(element.getReserveds());
        boolean aliases = ProtoOptions.isSet(element.getOptions(), "allow_alias");
        Set<Integer> numbers = new HashSet<>();
        for (EnumConstantElement value : element.getConstants()) {
            reserved.refuse(value.getName(), value.getTag(), value.getLocation());
            if (isProto3() && numbers.isEmpty() && value.getTag() != 0) {
                throw ProtoText.fault(value.getLocation(), "The first value of a proto3 enum must be 0.");
            }
            if (!numbers.add(value.getTag()) && !aliases) {
                throw ProtoText.fault(
                        value.getLocation(),
                        "%s repeats the number %d. Renumber it, or set allow_alias."
                                .formatted(value.getName(), value.getTag()));
            }
            choice.addValueBuilder().setName(value.getName()).setNumber(value.getTag());
        }
        if (aliases) {
            choice.getOptionsBuilder().setAllowAlias(true);
        }
        ProtoOptions.features(element.getOptions())
                .ifPresent(set -> choice.getOptionsBuilder().setFeatures(set));
        reserved.numbers()
                .forEach(range -> choice.addReservedRangeBuilder()
                        .setStart(range.getFirst())
                        .setEnd(range.getLast()));
        return choice.addAllReservedName(reserved.names()).build();
    }

    private void note(Scope scope, Location place, String comment) {
        places.put(scope.name(), place);
        SourceCodeInfo.Location.Builder info = SourceCodeInfo.Location.newBuilder()
                .addAllPath(scope.path())
                .addAllSpan(List.of(place.getLine() - 1, place.getColumn() - 1, place.getColumn() - 1));
        sourceInfo.add((comment.isEmpty() ? info : info.setLeadingComments(comment)).build());
    }

    private static Scope nestedScope(Scope scope, String name, DescriptorProto.Builder parent) {
        return scope.child(name, DescriptorProto.NESTED_TYPE_FIELD_NUMBER, parent.getNestedTypeCount());
    }

    private static int end(IntRange range) {
        return Math.min(range.getLast(), Reservations.MAX_FIELD_NUMBER) + 1;
    }

    private boolean isProto3() {
        return file.getSyntax().equals("proto3");
    }
}
