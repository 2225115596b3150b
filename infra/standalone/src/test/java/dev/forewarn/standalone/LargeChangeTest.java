package dev.forewarn.standalone;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Nothing that was accepted is too large to handle later. */
class LargeChangeTest {
    @Test
    void oneMoreValueInAnEnumOfTenThousandIsToldToFiftySubscribers() {
        Orders orders = new Orders(doc -> doc.with("sku", enumOf(10_000)));
        Key billing = TestSite.team("billing");
        IntStream.range(0, 50)
                .forEach(one -> orders.subscribe(billing, "job-" + one, "[1]").expect(200));

        orders.publishAtOnce(orders.v1.version("1.1.0").with("sku", enumOf(10_001)));
        assertThat(orders.titles(billing, "INFO")).hasSize(50);

        String proposal = orders.open(orders.v1.version("2.0.0").with("sku", enumOf(9_999)), "");
        Reply notices = orders.inbox(billing, "PROPOSAL");
        assertThat(notices.each("/items", "id")).hasSize(50);
        assertThat(notices.at("/items/0/findings/0/before")).hasSizeLessThanOrEqualTo(1000);
        assertThat(TestSite.ADMIN.get("/notification-log/parked").at("/count")).isEqualTo("0");
        orders.owner.post(proposal + "/withdraw", "{}").expect(200);
    }

    private static String enumOf(int values) {
        return IntStream.range(0, values)
                .mapToObj("article-%06d"::formatted)
                .collect(Collectors.joining(
                        ", ", "logicalType: string, customProperties: [{property: enum, value: [", "]}]"));
    }
}
