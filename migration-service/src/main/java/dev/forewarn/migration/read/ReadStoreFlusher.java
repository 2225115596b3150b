package dev.forewarn.migration.read;

import dev.forewarn.platform.sweep.PeriodicTask;
import java.time.Duration;
import org.springframework.stereotype.Component;

/** Flushes the read store each second, and once more when the service stops. */
@Component
class ReadStoreFlusher extends PeriodicTask {
    private final ReaderTracker readers;

    ReadStoreFlusher(ReaderTracker readers) {
        super("flusher", Duration.ofSeconds(1));
        this.readers = readers;
    }

    @Override
    protected void run() {
        readers.flush();
    }

    @Override
    public synchronized void stop() {
        runNow();
        super.stop();
    }
}
