package dev.forewarn.simulation;

import static dev.forewarn.events.Source.MIGRATION;
import static dev.forewarn.events.Source.REGISTRY;
import static dev.forewarn.simulation.Stage.ADMIN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.events.Source;
import dev.forewarn.simulation.oracle.Shape;
import dev.forewarn.simulation.world.Deployment;
import dev.forewarn.simulation.world.Reply;
import dev.forewarn.simulation.world.Request;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Two services decide at once, each before it has the other's news. Seeded histories found these. */
class CrossingsTest {
    private static final String CONTRACT = "orders";
    private static final Shape FIRST = Shape.first(CONTRACT, new Shape.Terms(14, 30, false));
    private static final Shape WITH_CONSENT = Shape.first(CONTRACT, new Shape.Terms(14, 30, true));
    private static final Set<String> ALL = Set.of();

    private final Stage stage = new Stage(new Random(1), Deployment.APART);

    @AfterEach
    void close() {
        stage.close();
    }

    @Test
    void n2AReaderWhoseNewsIsLateIsNoLatecomerToAProposal() {
        open(FIRST);
        deafen(REGISTRY, MIGRATION);
        read("sales/app", 1, ALL);
        String proposal = idOf(propose(without("a", FIRST).asMajor(2, true), true));
        stage.settle();

        assertThat(blockers(publish(proposal))).containsExactly("NOTICE_RUNNING");
    }

    @Test
    void n2ASubscriberWhoseNewsIsLateGetsItsWholeNoticeOfADeprecation() {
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
        stage.settle();
        jump(31);

        assertThat(blockers(retire(deprecation))).containsExactly("CONSENT_REQUIRED");
    }

    @Test
    void p10AConsumerThatIsTransferredBeforeItHasANoticeKeepsItsVeto() {
        open(WITH_CONSENT);
        orders().subscribe("sales/app", List.of(1), Set.of("b"));
        String proposal = idOf(propose(without("a", WITH_CONSENT).asMajor(2, true), true));
        transfer();
        orders().submit(
                        "maker",
                        Request.to("PUT /proposals/{}", proposal),
                        without("b", WITH_CONSENT).asMajor(2, true));
        jump(15);

        assertThat(blockers(publish(proposal))).containsExactly("CONSENT_REQUIRED");
    }

    @Test
    void p10AReaderThatLeavesAsItIsTransferredIsGone() {
        open(FIRST);
        orders().subscribe("sales/app", List.of(1), ALL);
        read("sales/app", 1, ALL);
        deafen(REGISTRY, MIGRATION);
        orders().subscribe("sales/app", List.of(), ALL);
        transfer();
        stage.settle();

        assertThat(knownToRegistry()).isEmpty();
    }

    @Test
    void p10AReadThatCrossesATransferCountsOnlyUnderTheNewName() {
        open(FIRST);
        orders().subscribe("sales/app", List.of(1), ALL);
        deafen(REGISTRY, MIGRATION);
        read("sales/app", 1, ALL);
        transfer();
        stage.settle();

        assertThat(knownToRegistry()).containsExactly("heir/app");
    }

    @Test
    void p10AReaderWhoseNewsIsLateIsNoLatecomerUnderItsNewName() {
        open(FIRST);
        orders().subscribe("sales/app", List.of(1), Set.of("b"));
        deafen(REGISTRY, MIGRATION);
        read("sales/app", 1, Set.of("a"));
        String proposal = idOf(propose(without("a", FIRST).asMajor(2, true), true));
        transfer();
        stage.settle();

        assertThat(blockers(publish(proposal))).containsExactly("NOTICE_RUNNING");
    }

    @Test
    void p10AReadyThatCrossesATransferLeavesTheSubscriptionWithTheNewTeam() {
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
    void r6ASubscriberThatReturnsToAFieldAsItIsRetiredStopsThat() {
        open(FIRST);
        orders().subscribe("sales/app", List.of(1), Set.of("a"));
        String deprecation = deprecate("a");
        orders().subscribe("sales/app", List.of(1), Set.of("b"));
        stage.send(
                "maker",
                Request.to("POST /deprecations/{}/postpone", deprecation).with("by", "P30D"));
        jump(15);
        deafen(REGISTRY, MIGRATION);
        assertThat(retire(deprecation).code()).isEqualTo("ok");
        orders().subscribe("sales/app", List.of(1), Set.of("a"));
        stage.settle();

        assertThat(blockers(retire(deprecation))).containsExactly("SUNSET_AHEAD");
    }

    @Test
    void n4AReaderThatLeavesAsItsMajorIsReplacedIsGone() {
        open(FIRST);
        read("?/stranger", 1, Set.of("b"));
        deafen(REGISTRY, MIGRATION);
        stage.send(
                "maker",
                Request.to("POST /readers/dismissals")
                        .with("contract", CONTRACT)
                        .with("consumer", "stranger")
                        .with("reason", "a test job"));
        propose(without("a", FIRST).asMajor(2, true), false);
        stage.settle();

        assertThat(orders().ledger().current().number()).isEqualTo(2);
        assertThat(knownToRegistry()).isEmpty();
    }

    @Test
    void r4AReadOfARetiredFieldVoidsAReadyOnceTheFieldIsReinstated() {
        open(FIRST);
        orders().subscribe("sales/app", List.of(1), ALL);
        String deprecation = deprecate("a");
        answerReady();
        jump(15);
        read("sales/app", 1, Set.of("a"));
        stage.send(
                "maker",
                Request.to("POST /deprecations/{}/reinstate", deprecation).with("reason", "still read"));

        assertThat(blockers(stage.send("maker", Request.to("POST /deprecations/{}/retire", deprecation))))
                .containsExactly("STILL_REMAINS");
    }

    @Test
    void n1AReadOfAFieldWhoseVersionIsLateStillCountsForIt() {
        open(FIRST);
        deafen(MIGRATION, REGISTRY);
        Shape wider = FIRST.nextMinor().changing(fields -> fields.put("d", Shape.Column.PLAIN));
        propose(wider, false);
        read("sales/app", 1, Set.of("a", "d"));
        stage.settle();
        String proposal = idOf(propose(without("d", wider).asMajor(2, true), true));

        assertThat(blockers(publish(proposal))).containsExactly("NOTICE_RUNNING");
    }

    @Test
    void p10AReaderThatIsTransferredWhileDormantKeepsItsLongGap() {
        open(FIRST);
        read("sales/app", 1, ALL);
        jump(60);
        transfer();
        stage.settle();
        read("heir/app", 1, ALL);
        jump(60);

        assertThat(knownToRegistry()).containsExactly("heir/app");
    }

    @Test
    void r9AReadyEndsWithItsDeprecationAlsoWhileItsReaderIsDormant() {
        open(FIRST);
        read("sales/app", 1, ALL);
        String first = deprecate("a");
        stage.send("maker", Request.to("POST /deprecations/{}/postpone", first).with("by", "P60D"));
        answerReady();
        jump(36);
        assertThat(stage.send("maker", Request.to("POST /deprecations/{}/cancel", first))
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
        String second = idOf(stage.send(
                "maker",
                Request.to("POST /deprecations").with("contract", CONTRACT).with("major", 2)));
        jump(15);
        assertThat(retire(second).code()).isEqualTo("ok");
        jump(15);

        assertThat(blockers(publish(proposal))).containsExactly("CONSENT_REQUIRED");
    }

    @Test
    void p12AReadOfATableCountsForItsNewMajorWhileTheViewsAreBehind() {
        open(FIRST);
        stage.act("hold", world -> world.hold(MIGRATION, "views"));
        Shape second = without("a", FIRST).asMajor(2, true);
        propose(second, false);
        stage.act("run", world -> world.run(1000));
        readTable("sales/app", second);
        stage.settle();

        assertThat(orders().ledger().current().number()).isEqualTo(2);
        assertThat(knownToRegistry()).containsExactly("sales/app");
    }

    @Test
    void p12AReadOfATableCountsForANewContractWhileTheViewsAreBehind() {
        stage.act("hold", world -> world.hold(MIGRATION, "views"));
        stage.open("maker", FIRST);
        stage.act("run", world -> world.run(1000));
        readTable("sales/app", FIRST);
        stage.settle();

        assertThat(knownToRegistry()).containsExactly("sales/app");
    }

    private void readTable(String consumer, Shape shape) {
        new Report(orders(), shape.major(), List.of(consumer), Set.of("b"), true, shape.place(), null).send(stage);
    }

    private void open(Shape first) {
        stage.open("maker", first);
        stage.settle();
    }

    private Dataset orders() {
        return stage.datasets().get(0);
    }

    private void read(String consumer, int major, Set<String> fields) {
        Set<String> used = fields.isEmpty() ? Shape.NAMES : fields;
        new Report(orders(), major, List.of(consumer), used, !fields.isEmpty(), null, null).send(stage);
    }

    private void deafen(Source service, Source to) {
        stage.act("hold", world -> world.hold(service, to.toString()));
    }

    private void jump(int days) {
        stage.act("run", world -> world.run(1000));
        stage.act("jump", world -> world.jump(Duration.ofDays(days)));
        stage.settle();
    }

    private void answerReady() {
        String notice = orders().ledger().notices().get(0).id();
        stage.send("sales", Request.to("POST /notices/{}/answers", notice).with("answer", "READY"));
    }

    private void transfer() {
        Request request = Request.to("POST /transfers").with("from", "sales").with("to", "heir");
        assertThat(stage.send(ADMIN, request).code()).isEqualTo("ok");
    }

    private String deprecate(String field) {
        return idOf(stage.send(
                "maker",
                Request.to("POST /deprecations")
                        .with("contract", CONTRACT)
                        .with("major", 1)
                        .with("field", field)));
    }

    private Reply propose(Shape shape, boolean hold) {
        return orders().submit(
                        "maker",
                        Request.to("POST /contracts/{}/proposals", CONTRACT).with("hold", hold),
                        shape);
    }

    private Reply publish(String proposal) {
        return stage.send(
                "maker", Request.to("POST /proposals/{}/publish", proposal).with("reason", "we must"));
    }

    private Reply retire(String deprecation) {
        return stage.send(
                "maker", Request.to("POST /deprecations/{}/retire", deprecation).with("reason", "we must"));
    }

    private Set<String> knownToRegistry() {
        return new Reckoning(stage, orders()).knownToRegistry(orders().ledger().current());
    }

    private static Shape without(String field, Shape shape) {
        return shape.changing(fields -> fields.remove(field));
    }

    private static String idOf(Reply reply) {
        assertThat(reply.code()).isEqualTo("ok");
        return reply.json().required("id").asString();
    }

    private static List<String> blockers(Reply refusal) {
        return refusal.json().required("blockers").findValuesAsString("reason");
    }
}
