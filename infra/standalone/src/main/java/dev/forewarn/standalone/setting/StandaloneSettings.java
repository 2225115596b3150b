package dev.forewarn.standalone.setting;

import java.util.List;
import java.util.Optional;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.SimpleCommandLinePropertySource;
import org.springframework.core.env.StandardEnvironment;
import picocli.CommandLine.Model.CommandSpec;

/**
 * The settings from the command line and the environment, read as the services read them.
 *
 * @param flags each as {@code --name=value}
 */
public record StandaloneSettings(List<String> flags) {

    /** Takes as settings the arguments that are none of the command's own options. */
    public static StandaloneSettings of(CommandSpec command) {
        List<String> flags = command.commandLine().getUnmatchedArguments();
        for (String flag : flags) {
            if (!flag.matches("--[a-z]+\\.[^=]+=.*")) {
                throw new IllegalArgumentException(
                        "'%s' is no option. A setting is given as --forewarn.NAME=VALUE.".formatted(flag));
            }
        }
        return new StandaloneSettings(flags);
    }

    /** Returns empty for the embedded database. */
    public Optional<String> mongoUri() {
        return text("forewarn.mongodb-uri");
    }

    /** Returns empty for the embedded broker. */
    public Optional<String> kafkaServers() {
        return text("forewarn.kafka-servers");
    }

    public Binder binder() {
        StandardEnvironment environment = new StandardEnvironment();
        environment.getPropertySources().addFirst(new SimpleCommandLinePropertySource(flags.toArray(String[]::new)));
        return Binder.get(environment);
    }

    private Optional<String> text(String name) {
        return Optional.ofNullable(binder().bind(name, String.class).orElse(null));
    }
}
