package dev.forewarn.cli.guard;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.Message;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;

/** Decodes the messages of one Protobuf file. */
record ProtobufPayload(FileDescriptor file) {

    Message decode(FramedValue frame) throws UndecodableException {
        Descriptor type = messageAt(frame.afterId());
        try {
            // The message is built partially, so that the validator can name a missing required field.
            return DynamicMessage.newBuilder(type)
                    .mergeFrom(streamOf(frame.payload()))
                    .buildPartial();
        } catch (IOException e) {
            throw new UndecodableException("it is cut off, or is no Protobuf message " + type.getFullName());
        }
    }

    /** Follows Confluent's message indexes through the nested types. An empty list means the file's first message. */
    private Descriptor messageAt(ByteBuffer indexes) throws UndecodableException {
        CodedInputStream in = streamOf(indexes);
        try {
            int count = in.readSInt32();
            Descriptor type = pick(file.getMessageTypes(), count == 0 ? 0 : count < 0 ? -1 : in.readSInt32());
            for (int i = 1; i < count; i++) {
                type = pick(type.getNestedTypes(), in.readSInt32());
            }
            indexes.position(indexes.position() + in.getTotalBytesRead());
            return type;
        } catch (IOException e) {
            throw new UndecodableException("it ends inside its message indexes");
        }
    }

    private static Descriptor pick(List<Descriptor> types, int index) throws UndecodableException {
        if (index < 0 || index >= types.size()) {
            throw new UndecodableException("its indexes name no message of its Protobuf schema");
        }
        return types.get(index);
    }

    private static CodedInputStream streamOf(ByteBuffer bytes) {
        return CodedInputStream.newInstance(bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.remaining());
    }
}
