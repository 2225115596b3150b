package dev.forewarn.engine.read;

import dev.forewarn.engine.document.Numbers;
import dev.forewarn.engine.model.Periods;
import dev.forewarn.engine.model.ServiceLevel;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives service levels the same names and values in every format. */
final class ServiceLevels {

    private ServiceLevels() {}

    static ServiceLevel of(
            String name, @Nullable String element, String value, @Nullable String unit, Map<String, String> notes) {
        String canonical = switch (name) {
            case "latency", "ly" -> ServiceLevel.FRESHNESS;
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
        return new ServiceLevel(canonical, element, value(canonical, unit == null ? value : value + " " + unit), notes);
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
        BigDecimal number = Numbers.parse(bare);
        if (number == null) {
            return written;
        }
        if (bare.length() < written.length()) {
            return Numbers.canonical(number) + "%";
        }
        if (name.equals("availability")) {
            return Numbers.canonical(number.compareTo(BigDecimal.ONE) <= 0 ? number.scaleByPowerOfTen(2) : number)
                    + "%";
        }
        return Numbers.canonical(number);
    }
}
