package dev.forewarn.engine.wire.protobuf;

import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import org.jspecify.annotations.Nullable;

/**
 * A message of the writer, and the one that the reader parses it as.
 *
 * @param via the writer's field of the parent that holds it, unless it is a whole record
 */
record MessagePair(
        Descriptor writer,
        Descriptor reader,
        @Nullable MessagePair parent,
        @Nullable FieldDescriptor via) {

    MessagePair root() {
        return parent == null ? this : parent.root();
    }

    String path() {
        return parent == null || via == null ? writer.getName() : parent.path() + "." + via.getName();
    }
}
