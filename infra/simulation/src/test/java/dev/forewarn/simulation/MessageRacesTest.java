package dev.forewarn.simulation;

import static dev.forewarn.events.ServiceName.MIGRATION;
import static dev.forewarn.events.ServiceName.REGISTRY;
import static dev.forewarn.simulation.Scenario.ADMIN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.events.ServiceName;
import dev.forewarn.fixture.service.ApiRequest;
import dev.forewarn.fixture.service.RequestOutcome;
import dev.forewarn.simulation.oracle.VersionShape;
import dev.forewarn.simulation.world.DeploymentMode;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Two services decide at once, each before it has the other's news. Seeded histories found these. */
class MessageRacesTest {
    private static final String CONTRACT = "orders";
    private static final VersionShape FIRST = VersionShape.first(CONTRACT, new VersionShape.Terms(14, 30, false));
    private static final VersionShape WITH_CONSENT = VersionShape.first(CONTRACT, new VersionShape.Terms(14, 30, true));
    private static final Set<String> ALL = Set.of();

    private final Scenario scenario = new Scenario(new Random(1), DeploymentMode.APART);

    @AfterEach
    void close() {
        scenario.close();
    }

    @Test
    void n2_aReaderWhoseNewsIsLateIsNoLatecomerToAProposal() {
        open(FIRST);
        deafen(REGISTRY, MIGRATION);
        read("sales/app", 1, ALL);
        String proposal = idOf(propose(without("a", FIRST).asMajor(2, true), true));
        scenario.settle();

        assertThat(blockers(publish(proposal))).containsExactly("NOTICE_RUNNING");
    }

    @Test
    void n2_aSubscriberWhoseNewsIsLateGetsItsWholeNoticeOfADeprecation() {
        open(FIRST);
        deafen(MIGRATION, REGISTRY);
        orders().subscribe("partner/feed", List.of(1), ALL);
        String deprecation = deprecate("a");
        read("partner/feed", 1, ALL);
        jump(15);

        assertThat(blockers(retire(deprecation))).containsExactly("NOTICE_RUNNING");
    }

    @Test
    void aSubscriberWhoseNewsIsLateKeepsItsVeto() {
        open(WITH_CONSENT);
        deafen(MIGRATION, REGISTRY);
        orders().subscribe("sales/app", List.of(1), ALL);
        String deprecation = deprecate(null);
        scenario.settle();
        jump(31);

        assertThat(blockers(retire(deprecation))).containsExactly("CONSENT_REQUIRED");
    }

    @Test
    void p10_aConsumerThatIsTransferredBeforeItHasANoticeKeepsItsVeto() {
        open(WITH_CONSENT);
        orders().subscribe("sales/app", List.of(1), Set.of("b"));
        String proposal = idOf(propose(without("a", WITH_CONSENT).asMajor(2, true), true));
        transfer();
        orders().submit(
                        "maker",
                        ApiRequest.to("PUT /proposals/{}", proposal),
                        without("b", WITH_CONSENT).asMajor(2, true));
        jump(15);

        assertThat(blockers(publish(proposal))).containsExactly("CONSENT_REQUIRED");
    }

    @Test
    void p10_aReaderThatLeavesAsItIsTransferredIsGone() {
        open(FIRST);
        orders().subscribe("sales/app", List.of(1), ALL);
        read("sales/app", 1, ALL);
        deafen(REGISTRY, MIGRATION);
        orders().subscribe("sales/app", List.of(), ALL);
        transfer();
        scenario.settle();

        assertThat(knownToRegistry()).isEmpty();
    }

    @Test
    void p10_aReadThatCrossesATransferCountsOnlyUnderTheNewName() {
        open(FIRST);
        orders().subscribe("sales/app", List.of(1), ALL);
        deafen(REGISTRY, MIGRATION);
        read("sales/app", 1, ALL);
        transfer();
        scenario.settle();

        assertThat(knownToRegistry()).containsExactly("heir/app");
    }

    @Test
    void p10_aReaderWhoseNewsIsLateIsNoLatecomerUnderItsNewName() {
        open(FIRST);
        orders().subscribe("sales/app", List.of(1), Set.of("b"));
        deafen(REGISTRY, MIGRATION);
        read("sales/app", 1, Set.of("a"));
        String proposal = idOf(propose(without("a", FIRST).asMajor(2, true), true));
        transfer();
        scenario.settle();

        assertThat(blockers(publish(proposal))).containsExactly("NOTICE_RUNNING");
    }

    @Test
    void p10_aReadyThatCrossesATransferLeavesTheSubscriptionWithTheNewTeam() {
        open(FIRST);
        orders().subscribe("sales/app", List.of(1), ALL);
        String deprecation = deprecate(null);
        deafen(REGISTRY, MIGRATION);
        answerReady();
        transfer();
        jump(15);

        assertThat(knownToRegistry()).containsExactly("heir/app");
        assertThat(blockers(retire(deprecation))).containsExactly("SUNSET_AHEAD");
    }

    @Test
    void r6_aSubscriberThatReturnsToAFieldAsItIsRetiredStopsThat() {
        open(FIRST);
        orders().subscribe("sales/app", List.of(1), Set.of("a"));
        String deprecation = deprecate("a");
        orders().subscribe("sales/app", List.of(1), Set.of("b"));
        scenario.send(
                "maker",
                ApiRequest.to("POST /deprecations/{}/postpone", deprecation).with("by", "P30D"));
        jump(15);
        deafen(REGISTRY, MIGRATION);
        assertThat(retire(deprecation).code()).isEqualTo("ok");
        orders().subscribe("sales/app", List.of(1), Set.of("a"));
        scenario.settle();

        assertThat(blockers(retire(deprecation))).containsExactly("SUNSET_AHEAD");
    }

    @Test
    void n4_aReaderThatLeavesAsItsMajorIsReplacedIsGone() {
        open(FIRST);
        read("?/stranger", 1, Set.of("b"));
        deafen(REGISTRY, MIGRATION);
        scenario.send(
                "maker",
                ApiRequest.to("POST /readers/dismissals")
                        .with("contract", CONTRACT)
                        .with("consumer", "stranger")
                        .with("reason", "a test job"));
        propose(without("a", FIRST).asMajor(2, true), false);
        scenario.settle();

        assertThat(orders().state().current().number()).isEqualTo(2);
        assertThat(knownToRegistry()).isEmpty();
    }

    @Test
    void r4_aReadOfARetiredFieldVoidsAReadyOnceTheFieldIsReinstated() {
        open(FIRST);
        orders().subscribe("sales/app", List.of(1), ALL);
        String deprecation = deprecate("a");
        answerReady();
        jump(15);
        read("sales/app", 1, Set.of("a"));
        scenario.send(
                "maker",
                ApiRequest.to("POST /deprecations/{}/reinstate", deprecation).with("reason", "still read"));

        assertThat(blockers(scenario.send("maker", ApiRequest.to("POST /deprecations/{}/retire", deprecation))))
                .containsExactly("STILL_REMAINS");
    }

    @Test
    void n1_aReadOfAFieldWhoseVersionIsLateStillCountsForIt() {
        open(FIRST);
        deafen(MIGRATION, REGISTRY);
        VersionShape wider = FIRST.nextMinor().changing(fields -> fields.put("d", VersionShape.Column.PLAIN));
        propose(wider, false);
        read("sales/app", 1, Set.of("a", "d"));
        scenario.settle();
        String proposal = idOf(propose(without("d", wider).asMajor(2, true), true));

        assertThat(blockers(publish(proposal))).containsExactly("NOTICE_RUNNING");
    }

    @Test
    void p10_aReaderThatIsTransferredWhileDormantKeepsItsLongGap() {
        open(FIRST);
        read("sales/app", 1, ALL);
        jump(60);
        transfer();
        scenario.settle();
        read("heir/app", 1, ALL);
        jump(60);

        assertThat(knownToRegistry()).containsExactly("heir/app");
    }

    @Test
    void r9_aReadyEndsWithItsDeprecationAlsoWhileItsReaderIsDormant() {
        open(FIRST);
        read("sales/app", 1, ALL);
        String first = deprecate("a");
        scenario.send(
                "maker", ApiRequest.to("POST /deprecations/{}/postpone", first).with("by", "P60D"));
        answerReady();
        jump(36);
        assertThat(scenario.send("maker", ApiRequest.to("POST /deprecations/{}/cancel", first))
                        .code())
                .isEqualTo("ok");
        read("sales/app", 1, ALL);
        String second = deprecate("a");

        assertThat(blockers(retire(second))).contains("SUNSET_AHEAD");
    }

    @Test
    void aProposalThatFallsBackToAnOlderMajorMeetsTheVetoesThere() {
        open(WITH_CONSENT);
        orders().subscribe("sales/app", List.of(1), Set.of("b"));
        propose(without("a", WITH_CONSENT).asMajor(2, false), false);
        String proposal = idOf(propose(without("b", WITH_CONSENT).asMajor(3, false), true));
        String second = idOf(scenario.send(
                "maker",
                ApiRequest.to("POST /deprecations").with("contract", CONTRACT).with("major", 2)));
        jump(15);
        assertThat(retire(second).code()).isEqualTo("ok");
        jump(15);

        assertThat(blockers(publish(proposal))).containsExactly("CONSENT_REQUIRED");
    }

    @Test
    void p12_aReadOfATableCountsForItsNewMajorWhileTheViewsAreBehind() {
        open(FIRST);
        scenario.act("hold", world -> world.hold(MIGRATION, "views"));
        VersionShape second = without("a", FIRST).asMajor(2, true);
        propose(second, false);
        scenario.act("run", world -> world.run(1000));
        readTable("sales/app", second);
        scenario.settle();

        assertThat(orders().state().current().number()).isEqualTo(2);
        assertThat(knownToRegistry()).containsExactly("sales/app");
    }

    @Test
    void p12_aReadOfATableCountsForANewContractWhileTheViewsAreBehind() {
        scenario.act("hold", world -> world.hold(MIGRATION, "views"));
        scenario.open("maker", FIRST);
        scenario.act("run", world -> world.run(1000));
        readTable("sales/app", FIRST);
        scenario.settle();

        assertThat(knownToRegistry()).containsExactly("sales/app");
    }

    private void readTable(String consumer, VersionShape shape) {
        new ReadReport(orders(), shape.major(), List.of(consumer), Set.of("b"), true, shape.location(), null)
                .send(scenario);
    }

    private void open(VersionShape first) {
        scenario.open("maker", first);
        scenario.settle();
    }

    private SimulatedContract orders() {
        return scenario.contracts().get(0);
    }

    private void read(String consumer, int major, Set<String> fields) {
        Set<String> used = fields.isEmpty() ? VersionShape.NAMES : fields;
        new ReadReport(orders(), major, List.of(consumer), used, !fields.isEmpty(), null, null).send(scenario);
    }

    private void deafen(ServiceName service, ServiceName to) {
        scenario.act("hold", world -> world.hold(service, to.toString()));
    }

    private void jump(int days) {
        scenario.act("run", world -> world.run(1000));
        scenario.act("jump", world -> world.jump(Duration.ofDays(days)));
        scenario.settle();
    }

    private void answerReady() {
        String notice = orders().state().notices().get(0).id();
        scenario.send("sales", ApiRequest.to("POST /notices/{}/answers", notice).with("answer", "READY"));
    }

    private void transfer() {
        ApiRequest request =
                ApiRequest.to("POST /transfers").with("from", "sales").with("to", "heir");
        assertThat(scenario.send(ADMIN, request).code()).isEqualTo("ok");
    }

    private String deprecate(String field) {
        return idOf(scenario.send(
                "maker",
                ApiRequest.to("POST /deprecations")
                        .with("contract", CONTRACT)
                        .with("major", 1)
                        .with("field", field)));
    }

    private RequestOutcome propose(VersionShape shape, boolean hold) {
        return orders().submit(
                        "maker",
                        ApiRequest.to("POST /contracts/{}/proposals", CONTRACT).with("hold", hold),
                        shape);
    }

    private RequestOutcome publish(String proposal) {
        return scenario.send(
                "maker", ApiRequest.to("POST /proposals/{}/publish", proposal).with("reason", "we must"));
    }

    private RequestOutcome retire(String deprecation) {
        return scenario.send(
                "maker",
                ApiRequest.to("POST /deprecations/{}/retire", deprecation).with("reason", "we must"));
    }

    private Set<String> knownToRegistry() {
        return new FinalChecks(scenario, orders())
                .knownToRegistry(orders().state().current());
    }

    private static VersionShape without(String field, VersionShape shape) {
        return shape.changing(fields -> fields.remove(field));
    }

    private static String idOf(RequestOutcome reply) {
        assertThat(reply.code()).isEqualTo("ok");
        return reply.json().required("id").asString();
    }

    private static List<String> blockers(RequestOutcome refusal) {
        return refusal.json().required("blockers").findValuesAsString("reason");
    }
}
