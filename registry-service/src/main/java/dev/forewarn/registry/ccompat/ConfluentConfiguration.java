package dev.forewarn.registry.ccompat;

import static java.util.Objects.requireNonNull;

import dev.forewarn.events.EventJson;
import dev.forewarn.platform.PlatformSettings;
import dev.forewarn.platform.access.Authenticator;
import dev.forewarn.platform.decision.Refusal;
import dev.forewarn.platform.view.DatabaseWatch;
import dev.forewarn.platform.view.LogTail;
import dev.forewarn.platform.web.Failures;
import dev.forewarn.registry.subject.Fetches;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.MethodParameter;
import org.springframework.core.Ordered;
import org.springframework.web.bind.support.WebDataBinderFactory;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.context.request.RequestAttributes;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.HandlerMethodReturnValueHandler;
import org.springframework.web.method.support.ModelAndViewContainer;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import tools.jackson.core.JacksonException;

/** Puts the door in front of the controllers, and passes bodies and answers between them. */
@Configuration(proxyBeanMethods = false)
class ConfluentConfiguration implements WebMvcConfigurer {
    static final String ROOT = "/ccompat";

    @Bean
    FilterRegistrationBean<Door> confluentDoor(
            Authenticator authenticator,
            DatabaseWatch database,
            PlatformSettings settings,
            LogTail tail,
            Fetches fetches) {
        var registration = new FilterRegistrationBean<>(
                new Door(authenticator, database, settings.maxBody(), new KnownAnswers(tail), fetches));
        registration.addUrlPatterns(ROOT + "/*");
        registration.setOrder(Ordered.HIGHEST_PRECEDENCE);
        return registration;
    }

    /** A body is JSON whatever its content type says, and may have fields that are not known here. */
    @Override
    public void addArgumentResolvers(List<HandlerMethodArgumentResolver> resolvers) {
        resolvers.add(new HandlerMethodArgumentResolver() {
            @Override
            public boolean supportsParameter(MethodParameter parameter) {
                return parameter.hasParameterAnnotation(Body.class);
            }

            @Override
            public Object resolveArgument(
                    MethodParameter parameter,
                    @Nullable ModelAndViewContainer view,
                    NativeWebRequest request,
                    @Nullable WebDataBinderFactory binders) {
                byte[] body = (byte[]) requireNonNull(request.getAttribute(Door.BODY, RequestAttributes.SCOPE_REQUEST));
                try {
                    Object value =
                            body.length == 0 ? null : EventJson.MAPPER.readValue(body, parameter.getParameterType());
                    return Optional.ofNullable(value)
                            .orElseThrow(() ->
                                    Refusal.invalid("malformed-body", "This route needs a JSON object as its body."));
                } catch (JacksonException e) {
                    throw Failures.ofBody(e);
                }
            }
        });
    }

    @Override
    public void addReturnValueHandlers(List<HandlerMethodReturnValueHandler> handlers) {
        handlers.add(new HandlerMethodReturnValueHandler() {
            @Override
            public boolean supportsReturnType(MethodParameter returned) {
                return returned.getParameterType() == Answer.class;
            }

            @Override
            public void handleReturnValue(
                    @Nullable Object answer,
                    MethodParameter returned,
                    ModelAndViewContainer view,
                    NativeWebRequest request) {
                request.setAttribute(Door.ANSWER, requireNonNull(answer), RequestAttributes.SCOPE_REQUEST);
                view.setRequestHandled(true);
            }
        });
    }
}
