package dev.forewarn.notification.sender;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The mail server.
 *
 * @param host without one, no mail is sent
 * @param port the server's
 * @param security or {@code TLS}, or {@code NONE}. There is no fallback to plain text.
 * @param username if the server asks for one
 * @param password that user's
 * @param from the sender, which is required with a host
 */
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
        if (!host.isBlank() && MailSender.address(from).isEmpty()) {
            throw new IllegalArgumentException("With forewarn.smtp.host, set forewarn.smtp.from to a mail address.");
        }
    }

    @Override
    public String toString() {
        return host + ":" + port;
    }
}
