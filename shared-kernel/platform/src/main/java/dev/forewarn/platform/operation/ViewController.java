package dev.forewarn.platform.operation;

import dev.forewarn.lifecycle.access.Caller;
import dev.forewarn.platform.view.Page;
import dev.forewarn.platform.view.ViewRebuilder;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@Tag(name = "Operation")
@RestController
@RequestMapping("/api/v1/${forewarn.service}-log/views")
record ViewController(ViewRebuilder rebuilder) {
    private static final Logger LOG = LoggerFactory.getLogger(ViewController.class);

    @GetMapping
    @Operation(summary = "List this service's views, with the progress of any rebuild (admin)")
    Page<ViewRebuilder.ViewState> listViews(Caller caller) {
        caller.requireAdmin("list the views");
        return new Page<>(rebuilder.states(), null);
    }

    @PostMapping("/{view}/rebuild")
    @ResponseStatus(HttpStatus.ACCEPTED)
    @Operation(
            summary = "Empty a view and fill it again from the log (admin). The service's lists answer 503 meanwhile.")
    Page<ViewRebuilder.ViewState> rebuildView(Caller caller, @PathVariable String view) {
        caller.requireAdmin("rebuild a view");
        rebuilder.ask(view);
        LOG.info("{} asked for a rebuild of the view {}", caller.actor().name(), view);
        return listViews(caller);
    }
}
