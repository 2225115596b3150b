package dev.forewarn.engine.read;

import dev.forewarn.engine.model.DeclaredServiceLevel;
import dev.forewarn.model.Decimals;
import dev.forewarn.model.Periods;
import dev.forewarn.model.ServiceLevelTarget;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives service levels the same names and values in every format. */
final class ServiceLevels {

    private ServiceLevels() {}

    static DeclaredServiceLevel of(
            String name, @Nullable String element, String value, @Nullable String unit, Map<String, String> notes) {
        String canonical = switch (name) {
            case "latency", "ly" -> ServiceLevelTarget.FRESHNESS;
            case "av" -> "availability";
            case "re" -> "retention";
            case "fy" -> "frequency";
            case "er" -> "errorRate";
            case "th" -> "throughput";
            case "td" -> "timeToDetect";
            case "tn" -> "timeToNotify";
            case "tr" -> "timeToRepair";
            default -> name;
        };
        return new DeclaredServiceLevel(
                canonical, element, value(canonical, unit == null ? value : value + " " + unit), notes);
    }

    private static String value(String name, String written) {
        Duration period = Periods.parse(
                switch (written.toLowerCase(Locale.ROOT)) {
                    case "hourly" -> "1h";
                    case "daily" -> "1d";
                    case "weekly" -> "1w";
                    case "monthly" -> "1mo";
                    default -> written;
                });
        if (period != null) {
            return Periods.iso(period);
        }
        String bare = written.replaceFirst("(%|percent)$", "").strip();
        BigDecimal number = Decimals.parse(bare);
        if (number == null) {
            return written;
        }
        if (bare.length() < written.length()) {
            return Decimals.canonical(number) + "%";
        }
        if (name.equals("availability")) {
            return Decimals.canonical(number.compareTo(BigDecimal.ONE) <= 0 ? number.scaleByPowerOfTen(2) : number)
                    + "%";
        }
        return Decimals.canonical(number);
    }
}
