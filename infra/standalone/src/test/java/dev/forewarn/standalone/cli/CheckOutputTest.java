package dev.forewarn.standalone.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.forewarn.standalone.Key;
import dev.forewarn.standalone.TestSite;
import java.io.ByteArrayInputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.xml.parsers.DocumentBuilderFactory;
import org.commonmark.Extension;
import org.commonmark.ext.autolink.AutolinkExtension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Element;

/** The five outputs of {@code check}: each keeps other people's text as text, and none turns a failure into a pass. */
class CheckOutputTest {
    private static final String COMMENT =
            "<img src=x> <!channel> @all | **b** [l](http://x.example) www.y.example `c` &lt; ]]> 100%0A \u001b[2J\uFFFF\r\n::error::forged\n\n# h\n/merge";
    private static Scene scene;
    private static Path file;

    @BeforeAll
    static void haveAConsumerObject(@TempDir Path folder) {
        scene = Scene.in(folder);
        file = scene.owner().write("a,b`c.yaml", scene.renamed());
        scene.owner().ok("propose %", file);
        scene.billing().ok("ack % --object %", scene.notice(), COMMENT);
    }

    @Test
    void inMarkdown() {
        String html = rendered(check("markdown"));

        assertThat(tagsOf(html))
                .containsExactlyInAnyOrder(
                        "h2", "h3", "table", "thead", "tbody", "tr", "th", "td", "p", "strong", "code");
        assertThat(html).doesNotContain("@all", "<strong>b", "<code>c");
        assertThat(html.replace("\u2060", ""))
                .contains(
                        "&lt;img src=x&gt; &lt;!channel&gt; @all | **b** [l](http://x.example) www.y.example `c` &amp;lt;",
                        "::error::forged # h /merge");
    }

    @Test
    void inAMarkdownCommand() {
        Scene fresh = Scene.in(file.resolveSibling("fresh"));
        Path other = fresh.owner().write("`<b>`.yaml", fresh.renamed());

        assertThat(rendered(fresh.owner()
                        .run("check % --output markdown", other)
                        .exits(1)
                        .out()))
                .contains("/`&lt;b&gt;`.yaml'</code>");
    }

    @Test
    void inGitHubAnnotations() {
        List<String> lines = check("github").lines().toList();
        int renamed = scene.renamed()
                        .toString()
                        .lines()
                        .takeWhile(line -> !line.contains("buyer_id"))
                        .toList()
                        .size()
                + 1;

        assertThat(lines).hasSize(3).last().isEqualTo("Forewarn: 0 passed, 1 did not.");
        assertThat(lines.get(0))
                .startsWith("::error file=")
                .contains("a%2Cb`c.yaml,line=1,title=", "100%250A")
                .doesNotContain("\033");
        assertThat(lines.get(1)).contains(",line=" + renamed + ",title=BREAKING field-renamed::");
    }

    @Test
    void inJunitXml() throws Exception {
        Element suite = suite(check("junit"));

        assertThat(suite.getAttribute("failures")).isEqualTo("1");
        assertThat(suite.getElementsByTagName("failure").item(0).getTextContent())
                .contains("<img src=x> <!channel>", "&lt; ]]>");
    }

    @Test
    void inJson() {
        assertThat(scene.owner().json("check %", file).exits(1).at("/results/0/consumers/0/standing"))
                .contains(COMMENT);
    }

    @Test
    void onATerminal() {
        for (String text : List.of(
                check("text"),
                scene.billing().ok("inbox"),
                scene.owner().ok("inbox"),
                scene.owner().ok("audit --contract %", scene.id()))) {
            assertThat(text).contains("\\u001B[2J").doesNotContain("\033", "\r");
            assertThat(text.lines()).noneMatch(line -> line.strip().startsWith("::"));
        }
    }

    @Test
    void aServerThatIsDownOrIsNotForewarnIsNeverAPass() throws Exception {
        HttpServer other = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        other.createContext("/", exchange -> {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write("<h1>Sign in</h1>".getBytes(StandardCharsets.UTF_8));
            exchange.close();
        });
        other.start();
        String url = "http://127.0.0.1:" + other.getAddress().getPort();
        try {
            for (String command : List.of("check %", "propose %", "publish %", "status", "inbox", "audit verify")) {
                scene.owner().run(command + " --url " + url, file).exits(3);
            }
        } finally {
            other.stop(0);
        }

        Function<String, Terminal.Ran> down = format -> scene.owner()
                .run("check % --url % --output %", file, url, format)
                .exits(3);
        assertThat(down.apply("text").err()).contains("Cannot reach Forewarn");
        assertThat(down.apply("json").at("/error")).contains("Cannot reach Forewarn");
        assertThat(down.apply("markdown").out()).contains("0 passed, 1 did not");
        assertThat(down.apply("github").out()).startsWith("::error ");
        assertThat(suite(down.apply("junit").out()).getAttribute("errors")).isEqualTo("1");
    }

    @Test
    void aWrongKeyIsWrongInputAndIsNotShown() {
        Terminal.Ran ran = new Terminal(new Key(TestSite.ADMIN.site(), "x", "x", "not-the-key"), file.getParent())
                .json("check %", file)
                .exits(2);

        assertThat(ran.json().has("code")).isTrue();
        assertThat(ran.out() + ran.err()).doesNotContain("not-the-key");
    }

    private static String check(String format) {
        return scene.owner().run("check % --output %", file, format).exits(1).out();
    }

    private static String rendered(String markdown) {
        List<Extension> github = List.of(TablesExtension.create(), AutolinkExtension.create());
        return HtmlRenderer.builder()
                .extensions(github)
                .build()
                .render(Parser.builder().extensions(github).build().parse(markdown));
    }

    private static Set<String> tagsOf(String html) {
        return Pattern.compile("<([^/>]+)")
                .matcher(html)
                .results()
                .map(tag -> tag.group(1))
                .collect(Collectors.toSet());
    }

    private static Element suite(String xml) throws Exception {
        return (Element) DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(xml.getBytes(StandardCharsets.UTF_8)))
                .getElementsByTagName("testsuite")
                .item(0);
    }
}
