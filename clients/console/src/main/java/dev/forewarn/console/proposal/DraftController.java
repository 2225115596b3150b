package dev.forewarn.console.proposal;

import dev.forewarn.client.ContractFiles;
import dev.forewarn.client.Contracts;
import dev.forewarn.client.Proposals;
import dev.forewarn.console.frame.Done;
import dev.forewarn.console.frame.Form;
import dev.forewarn.console.frame.Links;
import dev.forewarn.console.frame.Visit;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestAttribute;
import org.springframework.web.bind.annotation.RequestMapping;

/** A pasted version: what it would do, and proposing it. */
@Controller
@RequestMapping("/ui/contracts/{id}/propose")
class DraftController {

    /** @param check what a dry run said of the text */
    record Draft(Contracts.Contract contract, String text, Proposals.@Nullable Check check) {}

    @GetMapping
    ResponseEntity<String> start(@RequestAttribute Visit visit, @PathVariable String id) {
        ContractFiles latest = visit.api().contracts().source(id, "latest");
        return show(visit, id, latest.files().getOrDefault(latest.main(), ""), null);
    }

    @PostMapping
    ResponseEntity<String> send(@RequestAttribute Visit visit, @PathVariable String id) {
        Form form = visit.form();
        String text = form.file("file");
        Proposals proposals = visit.api().proposals();
        ContractFiles files = withMain(visit.api().contracts().source(id, "latest"), text);
        Proposals.Options options = new Proposals.Options(
                form.text("rollout"), form.text("summary"), null, null, null, null, form.text("version"));
        return visit.attempt(
                () -> form.flag("propose")
                        ? confirm(proposals.propose(id, files, options))
                        : show(visit, id, text, proposals.check(id, files, options)),
                () -> show(visit, id, text, null));
    }

    private static ResponseEntity<String> confirm(Proposals.Proposal proposal) {
        Done done = proposal.state().equals("PUBLISHED") ? Done.PUBLISHED : Done.PROPOSED;
        return done.thenShow(
                proposal.id() == null ? Links.contract(proposal.contract()) : Links.proposal(proposal.id()));
    }

    /** The files that the contract names stay as they are. */
    private static ContractFiles withMain(ContractFiles latest, String text) {
        Map<String, String> files = new HashMap<>(latest.files());
        files.put(latest.main(), text);
        return new ContractFiles(latest.main(), files);
    }

    private static ResponseEntity<String> show(Visit visit, String id, String text, Proposals.@Nullable Check check) {
        return visit.show("proposal/draft", new Draft(visit.api().contracts().get(id), text, check));
    }
}
