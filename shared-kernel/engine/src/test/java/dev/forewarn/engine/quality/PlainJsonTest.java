package dev.forewarn.engine.quality;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.engine.model.DataContract;
import dev.forewarn.engine.read.Contracts;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The quick decoder may give up, but what it reads must be what the general parser reads. */
class PlainJsonTest {
    private static final byte[] SIGNS = "{}[]\",:.-+eE01 \n\\tfn\0".getBytes(UTF_8);

    private final DataContract contract = Contracts.read(Samples.parcels("id", "not_null"));
    private final CompiledField shape = new FieldCompiler(contract, new CheckCollector(), true)
            .of(contract.models().get(0));

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'id':'é😀','grams':-10,'price':0.250,'fragile':true,'to':{},'boxes':[{'net':1,'gross':2.0},{}]}",
                " { 'x' : [ null , false , [ ] , { 'a' : -0.0 } ] , 'price' : 99999999.9999999999 , 'id' : '' , 'id' : null } ",
                "[999999999999999999,-0,100]"
            })
    void damagedRecordsAreReadAlikeOrLeftAlone(String record) {
        byte[] whole = Contracts.json(record).getBytes(UTF_8);
        Random random = new Random(record.length());
        int read = 0;
        assertThat(agrees(whole, whole.length)).isTrue();
        for (int i = 0; i < 20_000; i++) {
            byte[] bytes = whole.clone();
            for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
                bytes[random.nextInt(bytes.length)] =
                        random.nextInt(4) == 0 ? (byte) random.nextInt() : SIGNS[random.nextInt(SIGNS.length)];
            }
            read += agrees(bytes, random.nextInt(10) == 0 ? random.nextInt(bytes.length) : bytes.length) ? 1 : 0;
        }

        assertThat(read).isBetween(500, 10_000);
    }

    private boolean agrees(byte[] bytes, int length) {
        try {
            assertThat(PlainJson.read(bytes, 0, length, shape))
                    .as(() -> new String(bytes, UTF_8))
                    .isEqualTo(JsonValues.parse(bytes, 0, length, shape));
            return true;
        } catch (PlainJson.NotPlain e) {
            return false;
        }
    }
}
