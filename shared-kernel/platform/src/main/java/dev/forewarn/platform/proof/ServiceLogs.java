package dev.forewarn.platform.proof;

import dev.forewarn.events.ServiceName;
import dev.forewarn.platform.log.ChainCheck;
import dev.forewarn.platform.log.CommitLog;
import dev.forewarn.platform.log.LogHead;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The logs of all three services. Each is read only by its own service, so the others are asked. */
public interface ServiceLogs {
    /** @param authorization the caller's own header, as it is asked in the caller's name */
    LogHead head(ServiceName service, String authorization);

    /** @param checkpoint an earlier head that the log must still pass through */
    ChainCheck check(ServiceName service, @Nullable LogHead checkpoint, String authorization);

    /** For services that share a process. */
    static ServiceLogs atHand(Function<ServiceName, CommitLog> logs) {
        return new ServiceLogs() {
            @Override
            public LogHead head(ServiceName service, String authorization) {
                return logs.apply(service).head();
            }

            @Override
            public ChainCheck check(ServiceName service, @Nullable LogHead checkpoint, String authorization) {
                return ChainCheck.of(logs.apply(service), checkpoint);
            }
        };
    }
}
