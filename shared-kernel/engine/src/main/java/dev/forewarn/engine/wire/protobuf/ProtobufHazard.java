package dev.forewarn.engine.wire.protobuf;

import com.google.protobuf.DynamicMessage;
import java.util.List;
import java.util.function.Consumer;

/**
 * A place where the reader may fail, still to be proved with a record.
 *
 * @param attempts ways to fill the message there, of which one should show it
 */
record ProtobufHazard(MessagePair place, String problem, List<Consumer<DynamicMessage.Builder>> attempts) {

    String reason() {
        return "In " + place.path() + ", " + problem + ".";
    }
}
