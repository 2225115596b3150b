package dev.forewarn.console.contract;

import dev.forewarn.client.Contracts;
import dev.forewarn.client.Deprecations;
import dev.forewarn.console.frame.Done;
import dev.forewarn.console.frame.Form;
import dev.forewarn.console.frame.FormException;
import dev.forewarn.console.frame.Links;
import dev.forewarn.console.frame.Visit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestAttribute;
import org.springframework.web.bind.annotation.RequestMapping;

@Controller
@RequestMapping("/ui/contracts/{id}")
class ContractController {

    @GetMapping
    ResponseEntity<String> show(@RequestAttribute Visit visit, @PathVariable String id) {
        Contracts contracts = visit.api().contracts();
        Contracts.Contract contract = contracts.get(id);
        List<Contracts.VersionEntry> versions =
                new ArrayList<>(contracts.versions(id).toList());
        Collections.reverse(versions);
        String version = visit.form().flag("version") ? visit.form().required("version") : "latest";
        return visit.show(
                "contract/contract",
                new ContractPage(
                        contract,
                        contracts.version(id, version),
                        versions,
                        contract.openProposals().stream()
                                .map(visit.api().proposals()::get)
                                .toList(),
                        visit.api().reads().readers(id, null, null)));
    }

    @PostMapping(params = "do=deprecate")
    ResponseEntity<String> deprecate(@RequestAttribute Visit visit, @PathVariable String id) {
        Form form = visit.form();
        return visit.attempt(
                () -> {
                    Deprecations.Announcement announcement = new Deprecations.Announcement(
                            id,
                            form.number("major"),
                            form.text("field"),
                            form.text("replacement"),
                            form.endOf("sunset"),
                            null,
                            form.text("reason"));
                    return Done.ANNOUNCED.thenShow(Links.deprecation(
                            visit.api().deprecations().announce(announcement).id()));
                },
                () -> show(visit, id));
    }

    /** A claim takes a pattern, so a name with a star in it would claim other readers too. */
    @PostMapping(params = "do=claim")
    ResponseEntity<String> claim(@RequestAttribute Visit visit, @PathVariable String id) {
        return visit.attempt(
                () -> {
                    String reader = visit.form().required("reader");
                    if (reader.contains("*")) {
                        throw new FormException("This name would match other readers too. Claim it through the API.");
                    }
                    visit.api().reads().claim(reader, null, null);
                    return Done.CLAIMED.thenShow(Links.contract(id));
                },
                () -> show(visit, id));
    }

    @PostMapping(params = "do=dismiss")
    ResponseEntity<String> dismiss(@RequestAttribute Visit visit, @PathVariable String id) {
        Form form = visit.form();
        return visit.attempt(
                () -> {
                    visit.api().reads().dismiss(id, null, form.required("reader"), form.required("reason"));
                    return Done.DISMISSED.thenShow(Links.contract(id));
                },
                () -> show(visit, id));
    }
}
