package dev.forewarn.console.team;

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
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestAttribute;
import org.springframework.web.bind.annotation.RequestMapping;

@Controller
@RequestMapping("/ui/teams")
class TeamController {

    record Listing(List<Teams.Team> teams) {}

    /**
     * @param keys none where the visitor may not list them
     * @param issued a key that was just issued, and is shown this once
     */
    record TeamPage(
            Teams.Team team,
            List<Contracts.Contract> contracts,
            @Nullable List<Teams.Key> keys,
            Teams.@Nullable IssuedKey issued) {}

    @GetMapping
    ResponseEntity<String> list(@RequestAttribute Visit visit) {
        return visit.show("team/teams", new Listing(visit.api().teams().list().toList()));
    }

    @PostMapping
    ResponseEntity<String> register(@RequestAttribute Visit visit) {
        return visit.attempt(
                () -> {
                    Teams.Team team = teamOf(visit.form().required("id"), visit.form());
                    return Done.SAVED.thenShow(
                            Links.team(visit.api().teams().register(team).id()));
                },
                () -> list(visit));
    }

    @GetMapping("/{id}")
    ResponseEntity<String> show(@RequestAttribute Visit visit, @PathVariable String id) {
        return page(visit, id, null);
    }

    @PostMapping(path = "/{id}", params = "do=update")
    ResponseEntity<String> update(@RequestAttribute Visit visit, @PathVariable String id) {
        return visit.attempt(
                () -> {
                    visit.api().teams().update(teamOf(id, visit.form()));
                    return Done.SAVED.thenShow(Links.team(id));
                },
                () -> show(visit, id));
    }

    /** The answer is the page itself, so that the new key is in no address and no cookie. */
    @PostMapping(path = "/{id}", params = "do=issue")
    ResponseEntity<String> issueKey(@RequestAttribute Visit visit, @PathVariable String id) {
        Form form = visit.form();
        return visit.attempt(
                () -> {
                    Teams.Grant grant = new Teams.Grant(
                            form.required("name"),
                            form.text("consumer"),
                            form.flag("readOnly"),
                            !form.flag("staging"),
                            form.flag("reporter"),
                            form.endOf("expires"),
                            null);
                    return page(visit, id, visit.api().teams().issueKey(id, grant));
                },
                () -> show(visit, id));
    }

    @PostMapping(path = "/{id}", params = "do=revoke")
    ResponseEntity<String> revokeKey(@RequestAttribute Visit visit, @PathVariable String id) {
        return visit.attempt(
                () -> {
                    visit.api().teams().revokeKey(id, visit.form().required("keyId"));
                    return Done.REVOKED.thenShow(Links.team(id));
                },
                () -> show(visit, id));
    }

    private static ResponseEntity<String> page(Visit visit, String id, Teams.@Nullable IssuedKey issued) {
        Teams teams = visit.api().teams();
        boolean own = visit.identity().admin() || id.equals(visit.identity().team());
        return visit.show(
                "team/team",
                new TeamPage(
                        teams.get(id),
                        visit.api().contracts().search(null, id).toList(),
                        own ? teams.keys(id).toList() : null,
                        issued));
    }

    private static Teams.Team teamOf(String id, Form form) {
        return new Teams.Team(id, form.text("name"), form.required("contact"), form.flag("external"));
    }
}
