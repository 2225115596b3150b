package dev.forewarn.standalone.demo;

import static java.util.Objects.requireNonNull;

import dev.forewarn.client.RefusedException;
import java.io.PrintStream;
import java.util.stream.Stream;

/** Prints the demo's story as it happens. The quoted lines are the server's real answers. */
final class DemoNarrator {
    private final PrintStream out;
    private int chapter;

    DemoNarrator(PrintStream out) {
        this.out = out;
    }

    void chapter(String title) {
        out.printf("%n%d. %s%n", ++chapter, title);
    }

    void say(String sentence) {
        out.println("   " + sentence);
    }

    void quote(Stream<String> lines) {
        lines.forEach(line -> out.println("     | " + line));
    }

    /** Does something that a gate should refuse, and quotes the refusal. */
    void expectRefusal(Runnable attempt) {
        try {
            attempt.run();
        } catch (RefusedException refusal) {
            quote(Stream.of(requireNonNull(refusal.getMessage()).split("(?<=\\.) (?=[A-Z])")));
            return;
        }
        throw new IllegalStateException("The gate let through what it should have refused");
    }
}
