package dev.forewarn.console.audit;

import dev.forewarn.client.Audit;
import dev.forewarn.client.Page;
import dev.forewarn.console.frame.Form;
import dev.forewarn.console.frame.Links;
import dev.forewarn.console.frame.Visit;
import java.util.List;
import java.util.Locale;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestAttribute;
import org.springframework.web.bind.annotation.RequestMapping;

@Controller
@RequestMapping("/ui/audit")
class AuditController {
    private static final int PAGE = 100;
    private static final List<String> FILTERS =
            List.of("contract", "proposal", "deprecation", "team", "actor", "type", "from", "to");

    /** Some event types, with commas, under one name. */
    record Kind(String name, String types) {
        static final List<Kind> ALL = List.of(
                new Kind("Refusals by a gate", "ChangeRefused,PublicationRefused,RetirementRefused,RetirementDeclined"),
                new Kind("Versions", "ContractRegistered,VersionPublished"),
                new Kind("Proposals", "ProposalOpened,ProposalAmended,ProposalPublished,ProposalWithdrawn"),
                new Kind("Notices and answers", "NoticeServed,NoticeAnswered,DeadlinesExtended"),
                new Kind("Subscriptions and readers", "SubscriptionChanged,SubscriptionEnded,ReaderSeen,ReaderGone"),
                new Kind(
                        "Deprecations",
                        "DeprecationAnnounced,SunsetPostponed,DeprecationCancelled,DeprecationReinstated,MajorRetired,FieldRetired"),
                new Kind("Teams and keys", "TeamRegistered,TeamUpdated,TeamHandedOver,KeyIssued,KeyRevoked"));
    }

    /** @param filters the query that found the entries, for links that keep it */
    record Trail(Page<Audit.Entry> entries, String filters) {}

    @GetMapping
    ResponseEntity<String> list(@RequestAttribute Visit visit) {
        Form form = visit.form();
        String filters = "";
        for (String filter : FILTERS) {
            filters = Links.with(filters, filter, form.text(filter));
        }
        Trail none = new Trail(new Page<>(List.of(), null), filters);
        return visit.attempt(
                () -> visit.show(
                        "audit/trail",
                        new Trail(visit.api().audit().page(queryOf(form), PAGE, form.text("cursor")), none.filters())),
                () -> visit.show("audit/trail", none));
    }

    @GetMapping("/export")
    ResponseEntity<byte[]> export(@RequestAttribute Visit visit) {
        Audit.Format format = visit.form().choice("format", Audit.Format.class);
        return ResponseEntity.ok()
                .contentType(MediaType.APPLICATION_OCTET_STREAM)
                .header(HttpHeaders.CACHE_CONTROL, "no-store")
                .header(
                        HttpHeaders.CONTENT_DISPOSITION,
                        "attachment; filename=audit." + format.name().toLowerCase(Locale.ROOT))
                .body(visit.api().audit().export(queryOf(visit.form()), format));
    }

    @GetMapping("/contracts/{id}")
    ResponseEntity<String> asOf(@RequestAttribute Visit visit, @PathVariable String id) {
        return visit.show(
                "audit/then", visit.api().audit().contract(id, visit.form().endOf("asOf")));
    }

    private static Audit.Query queryOf(Form form) {
        String types = form.text("type");
        return new Audit.Query(
                form.text("contract"),
                form.text("proposal"),
                form.text("deprecation"),
                form.text("team"),
                form.text("actor"),
                types == null ? null : List.of(types.split(",")),
                form.startOf("from"),
                form.endOf("to"));
    }
}
