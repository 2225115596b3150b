package dev.forewarn.notification.carrier;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** The mail server. Without a host, no mail is sent. */
@ConfigurationProperties("forewarn.smtp")
record SmtpSettings(
        @DefaultValue("") String host,
        @DefaultValue("587") int port,
        @DefaultValue("STARTTLS") Security security,
        @DefaultValue("") String username,
        @DefaultValue("") String password,
        @DefaultValue("") String from) {

    enum Security {
        STARTTLS,
        TLS,
        NONE
    }

    SmtpSettings {
        if (!host.isBlank() && MailCarrier.address(from).isEmpty()) {
            throw new IllegalArgumentException("With forewarn.smtp.host, set forewarn.smtp.from to a mail address.");
        }
    }

    @Override
    public String toString() {
        return host + ":" + port;
    }
}
