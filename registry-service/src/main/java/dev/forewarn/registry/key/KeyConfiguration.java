package dev.forewarn.registry.key;

import dev.forewarn.platform.access.Authenticator;
import dev.forewarn.platform.access.Doorkeeper;
import dev.forewarn.platform.access.KeySettings;
import java.time.Clock;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class KeyConfiguration {
    @Bean
    Authenticator authenticator(Holders holders, Clock clock, KeySettings settings) {
        return new Doorkeeper(holders::identify, clock, settings);
    }
}
