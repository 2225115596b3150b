package dev.forewarn.cli.querylog;

import picocli.CommandLine.Command;

@Command(
        name = "reads",
        description = "Report a job's read, or import a warehouse's query log.",
        synopsisSubcommandLabel = "COMMAND",
        subcommands = {ReportReadCommand.class, ImportReadsCommand.class},
        footer = {"", "Example:", "  forewarn reads import history.csv --source snowflake"})
public final class ReadsCommand {}
