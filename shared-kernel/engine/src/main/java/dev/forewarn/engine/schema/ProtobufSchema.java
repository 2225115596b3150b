package dev.forewarn.engine.schema;

import com.google.protobuf.Descriptors.FileDescriptor;
import dev.forewarn.engine.wire.SchemaFormat;

/** A Protobuf file, linked to its imports. The descriptor may come from text or from a {@code FileDescriptorProto}. */
public record ProtobufSchema(FileDescriptor descriptor) implements WireSchema {

    @Override
    public SchemaFormat format() {
        return SchemaFormat.PROTOBUF;
    }
}
