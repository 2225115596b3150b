package dev.forewarn.standalone;

import static dev.forewarn.standalone.TestSite.ADMIN;
import static dev.forewarn.standalone.TestSite.bean;
import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.client.MongoDatabase;
import dev.forewarn.events.ServiceName;
import dev.forewarn.fixture.testing.Doc;
import dev.forewarn.platform.log.LogHead;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Bad input gets a 4xx that names the cause, and stores nothing. */
class BadInputTest {
    private final Orders orders = new Orders();
    private final Key owner = orders.owner;

    @Test
    void everyRouteRefusesAMalformedOrOversizedBodyAndStoresNothing() {
        orders.subscriber("invoices");
        Map<String, String> real = Map.of(
                "{contract}",
                orders.id,
                "{proposal}",
                orders.open(orders.renamed(), "").substring("/proposals/".length()),
                "{team}",
                owner.team());
        List<byte[]> malformed = Stream.of(
                        "{\"a\": ", "[1, 2", "[".repeat(10_000), "{\"a\": 1, \"a\": 2}", "\0\1\2", "7")
                .map(body -> body.getBytes(StandardCharsets.UTF_8))
                .toList();
        byte[] oversized = new byte[4 * 1024 * 1024 + 1];
        List<LogHead> before = TestSite.logHeads();
        long sources = storedSources();

        for (Route route : Route.all().stream().filter(Route::takesBody).toList()) {
            String path = Pattern.compile("\\{\\w+}")
                    .matcher(route.path())
                    .replaceAll(variable -> real.getOrDefault(variable.group(), "x"));
            assertThat(ADMIN.send(route.method(), path, oversized)
                            .refused(413, "body-too-large")
                            .at("/detail"))
                    .contains("4194304");
            for (byte[] body : path.equals("/lints") ? List.<byte[]>of() : malformed) {
                Reply reply = ADMIN.send(route.method(), path, body);
                assertThat(reply.at("/code"))
                        .as("%s: %s", route, reply.body())
                        .isIn("malformed-body", "invalid-contract", "invalid-input");
                assertThat(reply.status()).isIn(400, 422);
                assertThat(reply.at("/detail")).doesNotContain("dev.forewarn", "jackson", "Exception");
            }
        }
        assertThat(TestSite.logHeads()).isEqualTo(before);
        assertThat(storedSources()).isEqualTo(sources);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
                    {'majors': [1], 'feilds': []}           | 400 | unknown field 'feilds'
                    {'majors': 'one'}                       | 400 | 'majors' must be a list
                    {'majors': [1.5]}                       | 400 | 'majors[0]' must be a whole number
                    {'majors': [99999999999]}               | 400 | out of range
                    {'majors': [null]}                      | 422 | 'majors[0]' is required
                    {'majors': []}                          | 422 | 'majors' must not be empty
                    {'majors': [4]}                         | 422 | has no v4
                    {'majors': [1], 'fields': ['custmer']}  | 422 | no field custmer
                    {'majors': [1], 'fields': ['orders.x']} | 422 | no field orders.x
                    {'majors': [1]} trailing                | 400 | line 1
                    null                                    | 400 | needs a body
                    """)
    void anErrorNamesThePlaceAndTheCause(String body, int status, String detail) {
        assertThat(owner.put(orders.subscription(owner, "app"), body)
                        .expect(status)
                        .at("/detail"))
                .contains(detail);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
                    /audit?from=yesterday      | 422 | 'from' must be a date
                    /audit?limit=0             | 422 | between 1 and 1000
                    /audit?cursor=!            | 422 | cursor
                    /proposals?state=DONE      | 400 | one of [OPEN, PUBLISHED, WITHDRAWN]
                    /notices?kind=LETTER       | 422 | 'kind' must be
                    /readers                   | 400 | contract
                    /teams/Not%20A%20Team      | 422 | not a valid team id
                    /contracts/absent          | 404 | no contract 'absent'
                    /contracts?q=%ff           | 400 | percent-encoded
                    /nothing                   | 404 | no such route
                    """)
    void soDoesOneInAQuery(String path, int status, String detail) {
        assertThat(owner.get(path).expect(status).at("/detail")).contains(detail);
    }

    @Test
    void aSearchTakesItsWordsAsText() {
        assertThat(owner.get("/contracts?q=CUSTOMER_id+" + orders.id + "&owner=" + owner)
                        .each("/items", "id"))
                .containsExactly(orders.id);
        assertThat(owner.get("/contracts?q=.*%5B(&owner=" + owner).expect(200).each("/items", "id"))
                .isEmpty();
    }

    @Test
    void aSlashInAConsumersNameStaysPartOfIt() {
        assertThat(orders.subscribe(owner, "airflow%2Fclose", "[1]").expect(200).at("/consumer"))
                .isEqualTo("airflow/close");
        new Key(owner.site(), "", "", "").get("//api%2Fv1/teams").expect(404);
    }

    @Test
    void aFileIsKeptByteForByteWhateverItsEncoding() {
        byte[] saved =
                orders.v1.version("1.0.1").toString().replace("\n", "\r\n").getBytes(StandardCharsets.UTF_16);
        owner.send("POST", "/contracts/" + orders.id + "/proposals", saved).expect(201);
        assertThat(owner.get("/contracts/" + orders.id + "/versions/latest/source")
                        .response()
                        .body())
                .isEqualTo(saved);
    }

    @Test
    void aFileOfAnotherContractIsNotTakenForThisOne() {
        Doc other = Doc.of("something-else", owner.team()).version("1.0.1").topic(orders.id + ".v1");
        orders.propose(other, "").refused(422, "id-mismatch");
        orders.propose(other, "id=" + orders.id).expect(201);
        orders.propose(other.version("1.0.2"), "").expect(201);
    }

    @Test
    void aPostWithAnIdempotencyKeyTakesEffectOnce() {
        orders.subscriber("invoices");
        String extend = orders.open(orders.renamed(), "") + "/extend";
        Instant expected = TestSite.now().plus(Duration.ofDays(15));

        IntStream.range(0, 8)
                .parallel()
                .forEach(n -> assertThat(once(extend, "{\"by\": \"P1D\"}", "a")
                                .expect(200)
                                .instant("/consumers/0/deadline"))
                        .isEqualTo(expected));
        once(extend, "{\"by\": \"P2D\"}", "a").refused(422, "idempotency-key-reused");

        String issued = once("/teams/" + owner + "/keys", "{\"name\": \"k\"}", "b")
                .expect(201)
                .at("/id");
        assertThat(once("/teams/" + owner + "/keys", "{\"name\": \"k\"}", "b")
                        .refused(409, "key-already-shown")
                        .at("/id"))
                .isEqualTo(issued);

        String deprecation = orders.deprecate("");
        String read = "{\"reads\": [{\"contract\": \"" + orders.id + "\", \"major\": 1, \"consumer\": \"job\"}]}";
        IntStream.range(0, 2).forEach(n -> once("/reads", read, "c").expect(202));
        assertThat(owner.get(deprecation + "/progress").each("/reads", "reads")).containsExactly("1");
    }

    private Reply once(String path, String body, String key) {
        return owner.send("POST", path, body.getBytes(StandardCharsets.UTF_8), "Idempotency-Key", key);
    }

    private static long storedSources() {
        return bean(ServiceName.REGISTRY, MongoDatabase.class)
                .getCollection("sources")
                .countDocuments();
    }
}
