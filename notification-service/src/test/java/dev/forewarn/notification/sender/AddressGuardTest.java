package dev.forewarn.notification.sender;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Judges addresses, and connects to none. */
class AddressGuardTest {
    private static final AddressGuard GUARD = allowing();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "0.0.0.0",
                "10.0.0.1",
                "100.64.0.1",
                "100.127.255.255",
                "127.0.0.1",
                "127.255.255.254",
                "169.254.0.1",
                "172.16.0.0",
                "172.31.255.255",
                "192.168.1.1",
                "198.19.0.1",
                "224.0.0.1",
                "255.255.255.255",
                "::",
                "::1",
                "[::1]",
                "fe80::1",
                "fc00::1",
                "fd12::1",
                "ff02::1",
                "::ffff:10.0.0.1",
                "::10.0.0.1",
                "64:ff9b::10.0.0.1",
                "2002:a00:1::",
                "2001:0:1::1"
            })
    void refusesWhatIsNotPublic(String address) {
        assertThat(GUARD.permits(address(address))).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "203.0.113.7",
                "172.15.255.255",
                "172.32.0.0",
                "100.128.0.0",
                "2001:db8::1",
                "64:ff9b::203.0.113.7"
            })
    void permitsTheRest(String address) {
        assertThat(GUARD.permits(address(address))).isTrue();
    }

    @Test
    void theOperatorAllowsExactlyTheNetworksNamed() {
        AddressGuard guard = allowing("10.8.0.0/15", "fd12::/16", "192.168.0.7");
        assertThat(Stream.of("10.9.255.255", "fd12::9", "192.168.0.7")).allMatch(text -> guard.permits(address(text)));
        assertThat(Stream.of("10.10.0.0", "fd13::9", "192.168.0.8", "127.0.0.1"))
                .noneMatch(text -> guard.permits(address(text)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"intranet", "10.0.0.0/33", "10.0.0.0/x", "10.0.0/8", "10.0.0.256", ""})
    void aMisspeltNetworkIsAnError(String network) {
        assertThatThrownBy(() -> allowing(network)).hasMessageContaining("is no network");
    }

    @Test
    void aNameIsJudgedByEachLookup() throws UnknownHostException {
        Deque<InetAddress[]> answers = new ArrayDeque<>();
        answers.add(new InetAddress[] {address("10.0.0.1"), address("203.0.113.7")});
        answers.add(new InetAddress[] {address("10.0.0.1")});
        AddressGuard guard = new AddressGuard(List.of(), host -> answers.remove());

        assertThat(guard.resolve("hooks.test")).containsExactly(address("203.0.113.7"));
        assertThatThrownBy(() -> guard.resolve("hooks.test"))
                .isInstanceOf(AddressGuard.ForbiddenAddressException.class);
    }

    private static AddressGuard allowing(String... networks) {
        return new AddressGuard(List.of(networks), host -> {
            throw new AssertionError("Nothing is looked up");
        });
    }

    private static InetAddress address(String text) {
        return IpRange.literal(text).orElseThrow();
    }
}
