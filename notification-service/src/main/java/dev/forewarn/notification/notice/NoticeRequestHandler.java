package dev.forewarn.notification.notice;

import dev.forewarn.events.Finding;
import dev.forewarn.events.NoticeEvent;
import dev.forewarn.events.NoticeKind;
import dev.forewarn.events.id.ProposalId;
import dev.forewarn.platform.messaging.EventHandler;
import java.util.List;
import java.util.function.BiConsumer;
import org.springframework.stereotype.Component;

/** Serves the notices that proposals and deprecations ask for, and keeps them as those say. */
@Component
record NoticeRequestHandler(Notices notices) implements EventHandler.Provider {

    @Override
    public List<EventHandler<?>> handlers() {
        return List.of(
                EventHandler.to(NoticeEvent.NoticesRequested.class, this::serve),
                EventHandler.to(
                        NoticeEvent.NoticesClosed.class,
                        closed -> change(closed.notices(), (notice, address) -> notice.close(closed.outcome()))),
                EventHandler.to(
                        NoticeEvent.NoticesReopened.class,
                        reopened -> change(reopened.notices(), (notice, address) -> notice.reopen())),
                EventHandler.to(
                        NoticeEvent.NoticesReaddressed.class,
                        moved -> change(
                                moved.notices(),
                                (notice, address) -> notice.readdress(address.consumer(), moved.owner()))),
                EventHandler.to(
                        NoticeEvent.DeadlinesExtended.class,
                        extended -> notices.decideEach(
                                extended.extensions(),
                                extension -> notices.load(extension.notice()).extend(extension.deadline()))));
    }

    private void serve(NoticeEvent.NoticesRequested requested) {
        NoticeKind kind = requested.cause() instanceof ProposalId ? NoticeKind.PROPOSAL : NoticeKind.DEPRECATION;
        notices.decideEach(requested.requests(), request -> {
            List<Finding> findings =
                    request.findings().stream().map(requested.findings()::get).toList();
            NoticeContent content = new NoticeContent(
                    kind,
                    requested.contract(),
                    requested.cause(),
                    requested.title(),
                    requested.rollout(),
                    findings,
                    request.latecomer(),
                    null,
                    null,
                    request.migrateBy());
            notices.serve(request, content, requested.owner());
        });
    }

    private void change(List<NoticeEvent.Address> addresses, BiConsumer<Notice, NoticeEvent.Address> change) {
        notices.decideEach(addresses, address -> change.accept(notices.load(address.notice()), address));
    }
}
