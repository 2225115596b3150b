package dev.forewarn.standalone.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.cli.ForewarnCommand;
import dev.forewarn.standalone.Key;
import dev.forewarn.standalone.TestSite;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Someone at the command line, with a key and a working folder. Commands run in this process, against the shared site. */
record Terminal(Key key, Path folder) {

    /** What a command printed. */
    record Ran(int status, String out, String err) {
        Ran exits(int expected) {
            assertThat(status).as(out + err).isEqualTo(expected);
            return this;
        }

        JsonNode json() {
            return JsonMapper.shared().readTree(out);
        }

        String at(String pointer) {
            return json().requiredAt(pointer).asString();
        }

        String find(String regex) {
            Matcher found = Pattern.compile(regex).matcher(out);
            assertThat(found.find()).as("%s in %s", regex, out).isTrue();
            return found.group();
        }
    }

    static Terminal of(String team, Path folder) {
        return new Terminal(TestSite.team(team), folder);
    }

    String team() {
        return key.team();
    }

    /** @param line words with spaces between them, in which each {@code %} stands for the next argument */
    Ran run(String line, Object... arguments) {
        List<String> words = words(line, arguments);
        if (!words.contains("--url")) {
            words.addAll(List.of("--url", key.site().toString()));
        }
        words.addAll(List.of("--key-file", write("." + key.id(), key.secret()).toString()));
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = ForewarnCommand.run(
                words.toArray(String[]::new), new PrintWriter(out), new PrintWriter(err), CommandLine.Help.Ansi.OFF);
        return new Ran(status, out.toString(), err.toString());
    }

    /** Runs a command that must succeed, and returns what it printed. */
    String ok(String line, Object... arguments) {
        return run(line, arguments).exits(0).out();
    }

    Ran json(String line, Object... arguments) {
        return run(line + " --output json", arguments);
    }

    Path write(String name, Object text) {
        try {
            Path file = folder.resolve(name);
            Files.createDirectories(file.getParent());
            return Files.writeString(file, text.toString());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static List<String> words(String line, Object... arguments) {
        Iterator<Object> next = List.of(arguments).iterator();
        return Stream.of(line.split(" "))
                .map(word -> word.equals("%") ? next.next().toString() : word)
                .collect(Collectors.toList());
    }
}
