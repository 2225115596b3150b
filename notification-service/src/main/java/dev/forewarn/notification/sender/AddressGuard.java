package dev.forewarn.notification.sender;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hc.client5.http.DnsResolver;

/**
 * Stops channels from reaching private addresses (SSRF). It is the HTTP client's only DNS resolver, so the addresses
 * that it checks are the ones connected to, whatever a name pointed at a moment before.
 */
final class AddressGuard implements DnsResolver {
    private static final int V4_BYTES = 4;
    private static final IpRange GLOBAL_V6 = IpRange.of("2000::/3");
    private static final IpRange NAT64 = IpRange.of("64:ff9b::/96");
    private static final List<IpRange> NOT_PUBLIC = Stream.of(
                    "0.0.0.0/8",
                    "10.0.0.0/8",
                    "100.64.0.0/10",
                    "127.0.0.0/8",
                    "169.254.0.0/16",
                    "172.16.0.0/12",
                    "192.0.0.0/24",
                    "192.168.0.0/16",
                    "198.18.0.0/15",
                    "224.0.0.0/3",
                    // Azure's host services, and two tunnels that can wrap any IPv4 address.
                    "168.63.129.16",
                    "2001::/32",
                    "2002::/16")
            .map(IpRange::of)
            .toList();

    static final String ADVICE =
            "is a private, loopback or link-local address. The operator can allow it with forewarn.channels.allowed-networks.";

    private final List<IpRange> allowed;
    private final Names names;

    interface Names {
        InetAddress[] addressesOf(String host) throws UnknownHostException;
    }

    /** The host has no address that may be connected to. */
    static final class ForbiddenAddressException extends UnknownHostException {}

    AddressGuard(List<String> allowedNetworks, Names names) {
        this.allowed = allowedNetworks.stream().map(IpRange::of).toList();
        this.names = names;
    }

    boolean permits(InetAddress address) {
        return permits(address.getAddress());
    }

    @Override
    public InetAddress[] resolve(String host) throws UnknownHostException {
        InetAddress[] permitted =
                Arrays.stream(names.addressesOf(host)).filter(this::permits).toArray(InetAddress[]::new);
        if (permitted.length == 0) {
            throw new ForbiddenAddressException();
        }
        return permitted;
    }

    @Override
    public String resolveCanonicalHostname(String host) {
        return host;
    }

    private boolean permits(byte[] address) {
        if (allowed.stream().anyMatch(network -> network.contains(address))) {
            return true;
        }
        if (NAT64.contains(address)) {
            return permits(Arrays.copyOfRange(address, address.length - V4_BYTES, address.length));
        }
        return (address.length == V4_BYTES || GLOBAL_V6.contains(address))
                && NOT_PUBLIC.stream().noneMatch(network -> network.contains(address));
    }
}
