package dev.forewarn.registry.source;

import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Tells the OpenAPI document that a route gives {@link ContractUpload#answer}. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
@ApiResponse(
        responseCode = "200",
        description = "The contract file as it was sent, or a bundle of it and the files that it names",
        content = {
            @Content(mediaType = "text/plain", schema = @Schema(type = "string")),
            @Content(
                    mediaType = ContractUpload.BUNDLE_TYPE,
                    schema = @Schema(implementation = ContractUpload.BundleBody.class))
        })
public @interface ContractSourceResponse {}
