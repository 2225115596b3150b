package dev.forewarn.notification.sender;

import java.math.BigInteger;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** A range of IP addresses. */
record IpRange(InetAddress first, int prefix) {
    private static final Pattern NUMERIC = Pattern.compile(
            "((25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)(\\.(?!$)|$)){4}|\\[?\\p{XDigit}*:[\\p{XDigit}:.]+]?");

    /** Parses a range such as {@code 10.0.0.0/8}, or a single address. */
    static IpRange of(String text) {
        String[] parts = text.strip().split("/", 2);
        Supplier<IllegalArgumentException> bad =
                () -> new IllegalArgumentException("'%s' is no network. Write one like 10.8.0.0/16.".formatted(text));
        InetAddress first = literal(parts[0]).orElseThrow(bad);
        int bits = first.getAddress().length * Byte.SIZE;
        if (parts.length == 1) {
            return new IpRange(first, bits);
        }
        if (!parts[1].matches("\\d{1,3}") || Integer.parseInt(parts[1]) > bits) {
            throw bad.get();
        }
        return new IpRange(first, Integer.parseInt(parts[1]));
    }

    /** Parses a literal IP address. It returns empty for a host name, and never looks one up. */
    static Optional<InetAddress> literal(String text) {
        try {
            return NUMERIC.matcher(text).matches() ? Optional.of(InetAddress.getAllByName(text)[0]) : Optional.empty();
        } catch (UnknownHostException malformed) {
            return Optional.empty();
        }
    }

    boolean contains(byte[] address) {
        byte[] own = first.getAddress();
        int free = own.length * Byte.SIZE - prefix;
        return address.length == own.length
                && new BigInteger(1, address).shiftRight(free).equals(new BigInteger(1, own).shiftRight(free));
    }
}
