package dev.forewarn.platform.messaging;

import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.ConnectionString;
import com.mongodb.MongoClientSettings;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoDatabase;
import com.mongodb.event.CommandListener;
import com.mongodb.event.CommandStartedEvent;
import dev.forewarn.events.ServiceName;
import dev.forewarn.platform.TestDatabase;
import dev.forewarn.platform.host.RealHost;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class ReportExchangeTest {
    private final List<String> commands = new CopyOnWriteArrayList<>();

    @Test
    void p11_aFloodOfReportsForOtherReplicasCostsTheInboxOneWrite() {
        CommandListener listener = new CommandListener() {
            @Override
            public void commandStarted(CommandStartedEvent event) {
                commands.add(event.getCommandName());
            }
        };
        try (MongoClient client = MongoClients.create(MongoClientSettings.builder()
                .applyConnectionString(new ConnectionString(TestDatabase.URI))
                .addCommandListener(listener)
                .build())) {
            MongoDatabase database = client.getDatabase(TestDatabase.fresh().getName());
            ReportExchange exchange = new ReportExchange(null, null, database, new RealHost());

            for (int number = 0; number < 200; number++) {
                exchange.receive(new Signal(
                        Signal.Kind.REPORT,
                        ServiceName.MIGRATION,
                        ServiceName.REGISTRY,
                        0,
                        Instant.EPOCH,
                        "id-" + number,
                        null,
                        new LogReport(number, Map.of())));
            }
            exchange.answer();

            assertThat(commands).containsExactly("update", "delete");
            assertThat(database.getCollection("reports").countDocuments()).isEqualTo(200);
            database.drop();
        }
    }
}
