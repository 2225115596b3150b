package dev.forewarn.standalone.backup;

import java.util.List;
import picocli.CommandLine.Model.CommandSpec;

/** The settings among a command's arguments. */
public final class Flags {
    private Flags() {}

    public static List<String> of(CommandSpec command) {
        List<String> settings = command.commandLine().getUnmatchedArguments();
        for (String setting : settings) {
            if (!setting.matches("--[a-z]+\\.[^=]+=.*")) {
                throw new IllegalArgumentException(
                        "'%s' is no option. A setting is given as --forewarn.NAME=VALUE.".formatted(setting));
            }
        }
        return settings;
    }
}
