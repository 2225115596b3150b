package dev.forewarn.engine.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.engine.change.ContractComparison;
import dev.forewarn.engine.model.DataContract;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** One small file of each format. */
public enum Sample {
    ODCS("odcs.yaml"),
    ODCS_2("odcs2.yaml"),
    ODCS_WITH_CHECKS("checked.yaml"),
    DCS("dcs.yaml"),
    DATA_CONTRACTS_V1("v1.yaml"),
    DBT("dbt.yaml"),
    DBT_MANIFEST("manifest.json"),
    SODA_3("soda3.yaml"),
    SODA_4("soda4.yaml"),
    ASYNCAPI_2("asyncapi2.yaml"),
    ASYNCAPI_3("asyncapi3.yaml"),
    OPENAPI("openapi.yaml"),
    AVRO("pilot.avsc"),
    JSON_SCHEMA("tow.json"),
    PROTOBUF("lock.proto");

    private final String file;

    Sample(String file) {
        this.file = file;
    }

    public String text() {
        try (InputStream in = Sample.class.getResourceAsStream(file)) {
            return TextDecoder.normalise(TextDecoder.decode(in.readAllBytes()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public DataContract contract() {
        return Contracts.read(text());
    }

    /** The findings of one edit to the text. */
    public ContractComparison edited(String from, String to) {
        assertThat(text()).contains(from);
        return Contracts.compare(text(), text().replace(from, to));
    }
}
