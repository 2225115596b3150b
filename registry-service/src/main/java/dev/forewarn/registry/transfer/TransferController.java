package dev.forewarn.registry.transfer;

import dev.forewarn.lifecycle.access.Caller;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Teams")
record TransferController(TransferPolicy transfers) {

    @PostMapping("/api/v1/transfers")
    @Operation(
            summary = "Give a contract, or all that a team has, to another team (admin). Deadlines and answers stay.")
    TransferPolicy.TransferResponse transfer(Caller caller, @Valid @RequestBody TransferPolicy.TransferRequest body) {
        return transfers.transfer(caller, body);
    }
}
