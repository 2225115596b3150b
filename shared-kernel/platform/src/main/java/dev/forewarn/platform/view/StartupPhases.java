package dev.forewarn.platform.view;

/** The order in which a service's parts start. They stop in reverse, after the web server. */
public final class StartupPhases {
    public static final int VIEWS = 100;
    public static final int RELAY = 100;
    public static final int INBOX = 200;
    public static final int SWEEPS = 300;

    private StartupPhases() {}
}
