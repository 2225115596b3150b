package dev.forewarn.platform.web;

import dev.forewarn.events.id.CauseId;
import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.events.id.ContractId;
import dev.forewarn.events.id.DeprecationId;
import dev.forewarn.events.id.NoticeId;
import dev.forewarn.events.id.ProposalId;
import dev.forewarn.events.id.TeamId;
import dev.forewarn.lifecycle.access.Caller;
import io.swagger.v3.oas.models.Components;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.info.Info;
import io.swagger.v3.oas.models.media.Content;
import io.swagger.v3.oas.models.media.IntegerSchema;
import io.swagger.v3.oas.models.media.ObjectSchema;
import io.swagger.v3.oas.models.media.Schema;
import io.swagger.v3.oas.models.media.StringSchema;
import io.swagger.v3.oas.models.parameters.HeaderParameter;
import io.swagger.v3.oas.models.responses.ApiResponse;
import io.swagger.v3.oas.models.security.SecurityRequirement;
import io.swagger.v3.oas.models.security.SecurityScheme;
import java.util.stream.Stream;
import org.springdoc.core.customizers.OpenApiCustomizer;
import org.springdoc.core.utils.SpringDocUtils;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.MediaType;
import tools.jackson.databind.JsonNode;

/** Adds to the OpenAPI document what all routes share: the key, problem responses and the idempotency header. */
@Configuration(proxyBeanMethods = false)
class OpenApiConfiguration {
    static {
        SpringDocUtils docs = SpringDocUtils.getConfig().addRequestWrapperToIgnore(Caller.class);
        Stream.of(
                        TeamId.class,
                        ContractId.class,
                        ConsumerId.class,
                        ProposalId.class,
                        DeprecationId.class,
                        CauseId.class,
                        NoticeId.class)
                .forEach(id -> docs.replaceWithClass(id, String.class).addSimpleTypesForParameterObject(id));
        docs.replaceWithClass(JsonNode.class, Object.class);
    }

    @Bean
    OpenAPI openApi() {
        SecurityScheme key = new SecurityScheme().type(SecurityScheme.Type.HTTP).scheme("bearer");
        return new OpenAPI()
                .info(
                        new Info()
                                .title("Forewarn")
                                .version("v1")
                                .description(
                                        "No consumer of a data contract is broken without notice, and no producer is held hostage."))
                .components(new Components().addSecuritySchemes("key", key))
                .addSecurityItem(new SecurityRequirement().addList("key"));
    }

    @Bean
    NullableProperties nullableProperties() {
        return new NullableProperties();
    }

    @Bean
    OpenApiCustomizer problemsAndIdempotency() {
        return document -> {
            document.schema(
                    "ProblemDetail",
                    new ObjectSchema()
                            .description(
                                    "An RFC 9457 problem. Some codes add facts, such as the blockers of a closed gate.")
                            .addProperty("status", new IntegerSchema())
                            .addProperty("code", new StringSchema().description("Stable, for programs"))
                            .addProperty(
                                    "detail", new StringSchema().description("What happened, and what to do next")));
            var json = new io.swagger.v3.oas.models.media.MediaType().schema(new Schema<>().$ref("ProblemDetail"));
            ApiResponse problem = new ApiResponse()
                    .description("A refusal or a failure")
                    .content(new Content().addMediaType(MediaType.APPLICATION_PROBLEM_JSON_VALUE, json));
            document.getPaths().values().forEach(path -> {
                path.readOperations()
                        .forEach(operation -> operation.getResponses().addApiResponse("default", problem));
                if (path.getPost() != null) {
                    path.getPost()
                            .addParametersItem(new HeaderParameter()
                                    .name("Idempotency-Key")
                                    .description("Makes a repeat of this request take effect once")
                                    .schema(new StringSchema()));
                }
            });
        };
    }
}
