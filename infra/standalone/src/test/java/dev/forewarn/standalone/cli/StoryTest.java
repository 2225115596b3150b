package dev.forewarn.standalone.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.cli.ForewarnCommand;
import dev.forewarn.standalone.Key;
import dev.forewarn.standalone.TestSite;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The demo's story with the command line alone. The commands that depend on a saved login, a working directory or a
 * real standard output run in child processes, on the built jar once there is one.
 */
class StoryTest {
    private static final Path ROOT = Path.of(System.getProperty("forewarn.root"));

    private final String orders = TestSite.unique("orders");
    private final Map<String, Terminal> teams = new HashMap<>();

    @TempDir
    Path home;

    @Test
    void aFieldIsRenamedAndNobodyIsBroken() throws Exception {
        Terminal admin = new Terminal(TestSite.ADMIN, home);
        setTheScene(admin);

        assertThat(inChildProcess("check orders-2.0.0.yaml").exits(1).out())
                .contains("BREAKING", "/invoices", "/loyalty")
                .doesNotContain("/labels", "\033");
        String proposal = checkout("propose % --summary %", home.resolve("orders-2.0.0.yaml"), "Guests can order too")
                .exits(0)
                .find("p-\\w+");
        assertThat(checkout("publish %", proposal).exits(1).out()).contains("cannot be published yet", "(in 14 days)");

        answer("billing", "--comment soon");
        assertThat(checkout("status %", proposal).out()).contains("; not reached");
        teams.get("marketing").ok("inbox");
        admin.ok("clock --advance 14d");
        assertThat(checkout("publish %", home.resolve("orders-2.0.0.yaml"))
                        .exits(0)
                        .out())
                .contains("2.0.0 is published.", "acknowledged", "no answer");

        teams.get("billing").ok("subscribe % --consumer invoices --fields order_id,buyer_id,total_cents", orders);
        teams.get("marketing").ok("subscribe % --consumer loyalty --fields buyer_id,placed_at", orders);
        teams.get("shipping").ok("subscribe % --consumer labels --fields order_id,country", orders);
        admin.ok("clock --advance 90d");
        teams.get("finance").ok("reads report % --major 1 --consumer month-end-close --fields customer_id", orders);
        assertThat(checkout("retire %", orders).exits(1).out())
                .contains("v1 cannot be retired yet", "/month-end-close", "remains, undeclared");

        admin.ok("clock --advance 2d");
        answer("finance", "--ready");
        assertThat(checkout("retire %", orders).exits(0).out()).contains("v1 is retired.");
        assertThat(checkout("audit --contract %", orders).exits(0).out())
                .containsSubsequence(
                        "VersionPublished",
                        "ProposalOpened",
                        "PublicationRefused",
                        "NoticeAnswered",
                        "DeprecationAnnounced",
                        "RetirementRefused",
                        "MajorRetired");

        assertThat(inChildProcess("status --url %", TestSite.ADMIN.site() + "/other")
                        .exits(2)
                        .err())
                .contains("An API key is needed");
        inChildProcess("logout").exits(0);
        assertThat(login()).doesNotExist();
    }

    private void setTheScene(Terminal admin) throws Exception {
        for (String name : List.of("checkout", "billing", "marketing", "shipping", "finance")) {
            String team = TestSite.unique(name);
            admin.ok("teams add % --contact %", team, name + "@example.com");
            teams.put(
                    name,
                    new Terminal(
                            new Key(
                                    TestSite.ADMIN.site(),
                                    team,
                                    team,
                                    admin.ok("teams keys issue % --name story", team)),
                            home));
        }
        for (String file : List.of("orders-1.0.0.yaml", "orders-2.0.0.yaml")) {
            admin.write(
                    file,
                    Files.readString(ROOT.resolve("examples/orders").resolve(file))
                            .replace("id: orders", "id: " + orders)
                            .replace("orders.v", orders + ".v")
                            .replace(
                                    "name: checkout",
                                    "name: " + teams.get("checkout").team()));
        }
        admin.write("typed", teams.get("checkout").key().secret());
        inChildProcess("login --url %", TestSite.ADMIN.site()).exits(0);
        if (home.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(login())))
                    .isEqualTo("rw-------");
        }
        checkout("publish %", home.resolve("orders-1.0.0.yaml")).exits(0);
        teams.get("billing").ok("subscribe % --consumer invoices --fields order_id,customer_id,total_cents", orders);
        teams.get("marketing").ok("subscribe % --consumer loyalty --fields customer_id,placed_at", orders);
        teams.get("shipping").ok("subscribe % --consumer labels --fields order_id,country", orders);
    }

    private void answer(String team, String how) {
        teams.get(team).ok("ack % " + how, teams.get(team).run("inbox").find("(?<=forewarn ack )n-\\w+"));
    }

    private Path login() {
        return home.resolve("forewarn/login.json");
    }

    private Terminal.Ran checkout(String line, Object... arguments) {
        return teams.get("checkout").run(line, arguments);
    }

    private Terminal.Ran inChildProcess(String line, Object... arguments) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC"));
        boolean packaged = ForewarnCommand.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .getPath()
                .endsWith(".jar");
        command.addAll(
                packaged
                        ? List.of(
                                "-jar",
                                ROOT.resolve("clients/cli/target/forewarn-cli.jar")
                                        .toString())
                        : List.of("-cp", System.getProperty("java.class.path"), ForewarnCommand.class.getName()));
        command.addAll(Terminal.words(line, arguments));
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(home.toFile())
                .redirectInput(home.resolve("typed").toFile())
                .redirectOutput(home.resolve("out").toFile())
                .redirectError(home.resolve("err").toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("FOREWARN_"));
        builder.environment().put("XDG_CONFIG_HOME", home.toString());
        return new Terminal.Ran(
                builder.start().waitFor(),
                Files.readString(home.resolve("out")),
                Files.readString(home.resolve("err")));
    }
}
