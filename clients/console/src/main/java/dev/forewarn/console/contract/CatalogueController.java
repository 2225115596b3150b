package dev.forewarn.console.contract;

import static java.util.Objects.requireNonNullElse;

import dev.forewarn.client.ContractFiles;
import dev.forewarn.client.Contracts;
import dev.forewarn.client.Teams;
import dev.forewarn.console.frame.Done;
import dev.forewarn.console.frame.Form;
import dev.forewarn.console.frame.Links;
import dev.forewarn.console.frame.Visit;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestAttribute;

@Controller
class CatalogueController {
    private static final int MOST = 200;

    /** @param more whether further contracts match */
    record Catalogue(
            @Nullable String words,
            @Nullable String owner,
            List<Teams.Team> teams,
            List<Contracts.Contract> contracts,
            boolean more) {}

    @GetMapping(Links.HOME)
    ResponseEntity<String> search(@RequestAttribute Visit visit) {
        String words = visit.form().text("q");
        String owner = visit.form().text("owner");
        List<Contracts.Contract> found =
                visit.api().contracts().search(words, owner).limit(MOST + 1).toList();
        return visit.show(
                "contract/catalogue",
                new Catalogue(
                        words,
                        owner,
                        visit.api().teams().list().toList(),
                        found.stream().limit(MOST).toList(),
                        found.size() > MOST));
    }

    @GetMapping("/ui/register")
    ResponseEntity<String> offerRegistration(@RequestAttribute Visit visit) {
        return visit.show(
                "contract/register", requireNonNullElse(visit.identity().team(), ""));
    }

    @PostMapping("/ui/register")
    ResponseEntity<String> register(@RequestAttribute Visit visit) {
        Form form = visit.form();
        return visit.attempt(
                () -> {
                    Contracts.Registered registered = visit.api()
                            .contracts()
                            .register(
                                    ContractFiles.of("contract", form.file("file")),
                                    new Contracts.Supplied(form.text("id"), form.text("owner"), form.text("version")));
                    return Done.REGISTERED.thenShow(Links.contract(registered.id()));
                },
                () -> offerRegistration(visit));
    }
}
