package dev.forewarn.registry.key;

import dev.forewarn.platform.access.Authenticator;
import dev.forewarn.platform.access.KeySettings;
import dev.forewarn.platform.access.LimitingAuthenticator;
import java.time.Clock;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class KeyConfiguration {
    @Bean
    Authenticator authenticator(KeyHolders holders, Clock clock, KeySettings settings) {
        return new LimitingAuthenticator(holders::identify, clock, settings);
    }
}
