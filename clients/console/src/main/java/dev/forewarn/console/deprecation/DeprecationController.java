package dev.forewarn.console.deprecation;

import dev.forewarn.client.Audit;
import dev.forewarn.client.Deprecations;
import dev.forewarn.client.Forewarn;
import dev.forewarn.client.Passage;
import dev.forewarn.console.frame.Done;
import dev.forewarn.console.frame.Form;
import dev.forewarn.console.frame.Links;
import dev.forewarn.console.frame.Visit;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestAttribute;
import org.springframework.web.bind.annotation.RequestMapping;

@Controller
@RequestMapping("/ui/deprecations")
class DeprecationController {

    record Listing(List<Deprecations.Deprecation> deprecations) {}

    /** @param reads for each major, since the announcement */
    record DeprecationPage(
            Deprecations.Deprecation deprecation,
            String owner,
            BurnDown chart,
            Map<Integer, Long> reads,
            List<Audit.Entry> history) {}

    @GetMapping
    ResponseEntity<String> list(@RequestAttribute Visit visit) {
        Comparator<Deprecations.Deprecation> openFirst = Comparator.comparing(one -> one.closedAt() != null);
        return visit.show(
                "deprecation/deprecations",
                new Listing(visit.api()
                        .deprecations()
                        .list(null, null)
                        .sorted(openFirst.thenComparing(Deprecations.Deprecation::sunset))
                        .toList()));
    }

    @GetMapping("/{id}")
    ResponseEntity<String> show(@RequestAttribute Visit visit, @PathVariable String id) {
        Forewarn api = visit.api();
        Deprecations.Deprecation deprecation = api.deprecations().get(id);
        Deprecations.Progress progress = api.deprecations().progress(id);
        return visit.show(
                "deprecation/deprecation",
                new DeprecationPage(
                        deprecation,
                        api.contracts().get(deprecation.contract()).owner(),
                        BurnDown.of(progress.remainingByDay(), LocalDate.ofInstant(progress.sunset(), ZoneOffset.UTC)),
                        progress.reads().stream()
                                .collect(Collectors.toMap(
                                        Deprecations.DayReads::major,
                                        Deprecations.DayReads::reads,
                                        Long::sum,
                                        TreeMap::new)),
                        api.audit()
                                .list(new Audit.Query(null, null, id, null, null, null, null, null))
                                .toList()));
    }

    @PostMapping(path = "/{id}", params = "do=retire")
    ResponseEntity<String> retire(@RequestAttribute Visit visit, @PathVariable String id) {
        Form form = visit.form();
        return act(visit, id, deprecations -> {
            Passage passage = form.passage();
            boolean waits = deprecations.retire(id, passage).state().equals("ANNOUNCED");
            return waits && passage.whenReady() ? Done.SCHEDULED : Done.RETIRED;
        });
    }

    @PostMapping(path = "/{id}", params = "do=postpone")
    ResponseEntity<String> postpone(@RequestAttribute Visit visit, @PathVariable String id) {
        return act(visit, id, deprecations -> {
            deprecations.postpone(
                    id, visit.form().requiredEndOf("sunset"), visit.form().text("reason"));
            return Done.POSTPONED;
        });
    }

    @PostMapping(path = "/{id}", params = "do=cancel")
    ResponseEntity<String> cancel(@RequestAttribute Visit visit, @PathVariable String id) {
        return act(visit, id, deprecations -> {
            deprecations.cancel(id, visit.form().text("reason"));
            return Done.CANCELLED;
        });
    }

    @PostMapping(path = "/{id}", params = "do=reinstate")
    ResponseEntity<String> reinstate(@RequestAttribute Visit visit, @PathVariable String id) {
        return act(visit, id, deprecations -> {
            deprecations.reinstate(id, visit.form().required("reason"));
            return Done.REINSTATED;
        });
    }

    private ResponseEntity<String> act(Visit visit, String id, Function<Deprecations, Done> action) {
        return visit.attempt(
                () -> action.apply(visit.api().deprecations()).thenShow(Links.deprecation(id)), () -> show(visit, id));
    }
}
