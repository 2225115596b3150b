package dev.forewarn.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.stream.Stream;
import net.bytebuddy.implementation.FixedValue;
import net.bytebuddy.implementation.Implementation;
import net.bytebuddy.implementation.MethodCall;
import net.bytebuddy.implementation.StubMethod;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The simulation finds what is broken on purpose, and names the right promise. A long run breaks more than the first. */
class SabotageTest {
    private static final int MOST_HISTORIES = 1000;
    private static final Implementation YES = FixedValue.value(true);
    private static final Implementation NO = FixedValue.value(false);
    private static final Implementation NOTHING = StubMethod.INSTANCE;

    @TestFactory
    Stream<DynamicTest> itIsFound() throws NoSuchMethodException {
        Implementation none = MethodCall.invoke(Collections.class.getMethod("emptyList"));
        String uncleared = "passed a consumer that was not cleared";
        String tooEarly = "retired (under a consumer|too soon|before)|cut a deprecation short";
        return Stream.of(
                        finds("registry.proposal.PublicationGate#deadlinePassed", YES, uncleared),
                        finds("registry.proposal.PublicationGate#holdsVeto", NO, "passed a veto"),
                        finds("registry.proposal.PublicationGate#clearedByAnswer", YES, uncleared + "|veto"),
                        finds("registry.proposal.PublicationGate#asRetirement", none, "cut a deprecation short"),
                        finds(
                                "registry.proposal.VersionRules#insideItsMajor",
                                NOTHING,
                                "stayed in its major|twice|retired major"),
                        finds("events.Answer#clears", YES, uncleared + "|veto"),
                        finds("events.Blocker$Reason#yieldsToReason", NO, "held hostage"),
                        finds("platform.consumer.Told#covers", YES, uncleared + "|no open notice"),
                        finds("platform.consumer.Standing#protectedUntil", NOTHING, uncleared + "|" + tooEarly),
                        finds("platform.consumer.Timeline#blockersBeforeSunset", none, tooEarly),
                        finds("platform.consumer.StaleSources#blockers", none, "source was stale"),
                        finds("platform.messaging.Peers#askForEverything", NOTHING, "rebuilt view differs"),
                        finds("platform.messaging.Relay#resend", NOTHING, "never come to rest|rebuilt view differs"),
                        finds("platform.consumer.Standing#later", FixedValue.argument(1), "deadline forward|was lost"),
                        finds("notification.notice.Notice#extend", NOTHING, "never arrived"),
                        finds("notification.notice.Notice#reopen", NOTHING, "no open notice"))
                .limit(System.getProperty("histories") == null ? 1 : Long.MAX_VALUE);
    }

    private static DynamicTest finds(String method, Implementation body, String promise) {
        return DynamicTest.dynamicTest(method, () -> {
            String failure =
                    new Sabotage(method, body).firstFailure(MOST_HISTORIES).orElse("none");
            System.out.println(method + ", " + failure.replaceFirst("(?s): \\[.*", ""));
            assertThat(failure).containsPattern(promise);
        });
    }
}
