package dev.forewarn.notification.sender;

import dev.forewarn.lifecycle.Refusal;
import java.net.URI;
import java.net.URISyntaxException;

/** Checks the URLs that teams give for channels and runbooks. */
public final class WebAddress {
    private static final int MOST_LENGTH = 2000;
    private static final int LAST_PORT = 65_535;

    private WebAddress() {}

    /** @param field names it in a refusal, which never repeats the text, as it may be a credential */
    public static URI parse(String text, String field) {
        Refusal refusal = Refusal.invalid(
                "bad-url",
                "'%s' must be an http or https URL of up to %d characters, with no user or password before its host."
                        .formatted(field, MOST_LENGTH));
        try {
            URI url = new URI(text);
            if (text.length() > MOST_LENGTH
                    || !String.valueOf(url.getScheme()).matches("(?i)https?")
                    || url.getHost() == null
                    || url.getPort() > LAST_PORT
                    || url.getRawUserInfo() != null) {
                throw refusal;
            }
            return URI.create(url.toASCIIString());
        } catch (URISyntaxException e) {
            throw refusal;
        }
    }
}
