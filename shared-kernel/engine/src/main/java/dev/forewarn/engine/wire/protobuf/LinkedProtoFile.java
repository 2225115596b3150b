package dev.forewarn.engine.wire.protobuf;

import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.ExtensionRegistry;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One file of a comparison, with the extensions that it and its imports declare. */
final class LinkedProtoFile {
    private final FileDescriptor file;
    private final ExtensionRegistry registry = ExtensionRegistry.newInstance();
    private final Map<Descriptor, Map<Integer, FieldDescriptor>> extensions = new HashMap<>();

    LinkedProtoFile(FileDescriptor file) {
        this.file = file;
        gather(file, new HashSet<>());
    }

    FileDescriptor file() {
        return file;
    }

    ExtensionRegistry registry() {
        return registry;
    }

    /** The fields of a message, extensions included. */
    List<FieldDescriptor> fields(Descriptor message) {
        return Stream.concat(message.getFields().stream(), extensions.getOrDefault(message, Map.of()).values().stream())
                .toList();
    }

    @Nullable
    FieldDescriptor field(Descriptor message, int number) {
        FieldDescriptor own = message.findFieldByNumber(number);
        return own != null ? own : extensions.getOrDefault(message, Map.of()).get(number);
    }

    /** The file's messages, nested ones included, by their names within its package. */
    Map<String, Descriptor> messages() {
        int prefix = file.getPackage().isEmpty() ? 0 : file.getPackage().length() + 1;
        Map<String, Descriptor> messages = new LinkedHashMap<>();
        declared(file.getMessageTypes())
                .filter(message -> !message.getOptions().getMapEntry())
                .forEach(message -> messages.put(message.getFullName().substring(prefix), message));
        return messages;
    }

    private static Stream<Descriptor> declared(List<Descriptor> messages) {
        return messages.stream()
                .flatMap(message -> Stream.concat(Stream.of(message), declared(message.getNestedTypes())));
    }

    private void gather(FileDescriptor next, Set<FileDescriptor> seen) {
        if (seen.add(next)) {
            next.getExtensions().forEach(this::register);
            declared(next.getMessageTypes())
                    .forEach(message -> message.getExtensions().forEach(this::register));
            next.getDependencies().forEach(imported -> gather(imported, seen));
        }
    }

    private void register(FieldDescriptor extension) {
        extensions
                .computeIfAbsent(extension.getContainingType(), message -> new TreeMap<>())
                .put(extension.getNumber(), extension);
        if (extension.getJavaType() == FieldDescriptor.JavaType.MESSAGE) {
            registry.add(extension, DynamicMessage.getDefaultInstance(extension.getMessageType()));
        } else {
            registry.add(extension);
        }
    }
}
