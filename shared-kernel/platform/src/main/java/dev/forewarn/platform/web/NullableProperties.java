package dev.forewarn.platform.web;

import io.swagger.v3.core.converter.AnnotatedType;
import io.swagger.v3.core.converter.ModelConverter;
import io.swagger.v3.core.converter.ModelConverterContext;
import io.swagger.v3.core.util.Json31;
import io.swagger.v3.oas.models.Components;
import io.swagger.v3.oas.models.media.JsonSchema;
import io.swagger.v3.oas.models.media.Schema;
import java.lang.reflect.RecordComponent;
import java.util.Iterator;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells the OpenAPI document which components of a record may be null. Swagger does not read JSpecify's annotation. */
final class NullableProperties implements ModelConverter {

    @Override
    public @Nullable Schema<?> resolve(
            AnnotatedType type, ModelConverterContext context, Iterator<ModelConverter> chain) {
        Schema<?> resolved = chain.hasNext() ? chain.next().resolve(type, context, chain) : null;
        Class<?> javaClass = Json31.mapper().constructType(type.getType()).getRawClass();
        if (resolved == null || !javaClass.isRecord()) {
            return resolved;
        }
        Schema<?> schema = resolved.get$ref() == null
                ? resolved
                : context.getDefinedModels().get(resolved.get$ref().replace(Components.COMPONENTS_SCHEMAS_REF, ""));
        for (RecordComponent component : javaClass.getRecordComponents()) {
            if (schema != null && component.getAnnotatedType().isAnnotationPresent(Nullable.class)) {
                allowNull(schema, component.getName());
            }
        }
        return resolved;
    }

    private static void allowNull(Schema<?> schema, String name) {
        Schema<?> property =
                schema.getProperties() == null ? null : schema.getProperties().get(name);
        boolean required = schema.getRequired() != null && schema.getRequired().contains(name);
        if (property != null && property.getAnyOf() == null && !required) {
            schema.addProperty(
                    name, new JsonSchema().addAnyOfItem(property).addAnyOfItem(new JsonSchema().types(Set.of("null"))));
        }
    }
}
