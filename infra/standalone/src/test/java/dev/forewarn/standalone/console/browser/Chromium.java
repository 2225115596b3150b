package dev.forewarn.standalone.console.browser;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import java.io.File;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** The machine's own Chromium, headless. */
final class Chromium implements AutoCloseable {
    private final Path executable = find();
    private final Playwright playwright =
            Playwright.create(new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
    private final Browser browser = playwright
            .chromium()
            .launch(new BrowserType.LaunchOptions()
                    .setExecutablePath(executable)
                    .setArgs(List.of("--disable-gpu", "--disable-quic")));
    private final List<String> complaints = new CopyOnWriteArrayList<>();

    /** A window with cookies of its own. */
    Page window(URI site, int width) {
        Page page = browser.newContext(new Browser.NewContextOptions()
                        .setBaseURL(site.toString())
                        .setViewportSize(width, 800))
                .newPage();
        page.onConsoleMessage(message -> {
            if (message.text().contains("Content Security Policy")) {
                complaints.add(message.text());
            }
        });
        page.onResponse(response -> {
            if (!response.url().startsWith(site + "/ui") || (response.url().contains("/assets/") && !response.ok())) {
                complaints.add(response.status() + " from " + response.url());
            }
        });
        return page;
    }

    /** Breaches of the pages' policy, missing assets, and requests that left the console. */
    List<String> complaints() {
        return complaints;
    }

    @Override
    public void close() {
        playwright.close();
    }

    private static Path find() {
        return Optional.ofNullable(System.getenv("CHROMIUM"))
                .map(Path::of)
                .or(() -> Stream.of(System.getenv("PATH").split(File.pathSeparator))
                        .flatMap(folder -> Stream.of("chromium", "chromium-browser", "google-chrome")
                                .map(name -> Path.of(folder, name)))
                        .filter(Files::isExecutable)
                        .findFirst())
                .orElseThrow(() -> new IllegalStateException("Install Chromium, or set CHROMIUM to its path."));
    }
}
