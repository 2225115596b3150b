package dev.forewarn.platform;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Map;
import java.util.UUID;
import org.springframework.boot.Banner;
import org.springframework.boot.builder.SpringApplicationBuilder;

/** Starts a service as a Boot application with its own configuration file, alone or beside the others. */
public final class ServiceLauncher {
    private ServiceLauncher() {}

    /** @param name the service's configuration is {@code name.properties}, on top of the platform's */
    public static SpringApplicationBuilder of(Class<?> application, Object name) {
        return new SpringApplicationBuilder(application)
                .main(application)
                .bannerMode(Banner.Mode.OFF)
                .properties(Map.of(
                        "spring.config.name",
                        "platform," + name,
                        "spring.application.name",
                        "forewarn-" + name,
                        "forewarn.service",
                        name.toString(),
                        "forewarn.host-name",
                        hostName()));
    }

    private static String hostName() {
        try {
            return InetAddress.getLocalHost().getHostName();
        } catch (UnknownHostException e) {
            return UUID.randomUUID().toString();
        }
    }
}
