package dev.forewarn.console.web;

import static java.util.Objects.requireNonNull;

import dev.forewarn.client.Forewarn;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.core.MethodParameter;
import org.springframework.stereotype.Component;
import org.springframework.web.bind.support.WebDataBinderFactory;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.ModelAndViewContainer;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** Passes a controller method the {@link PageContext}, or a {@link Forewarn} client that acts as the signed-in user. */
@Component
class PageArgumentResolver implements HandlerMethodArgumentResolver, WebMvcConfigurer {

    @Override
    public void addArgumentResolvers(List<HandlerMethodArgumentResolver> resolvers) {
        resolvers.add(this);
    }

    @Override
    public boolean supportsParameter(MethodParameter parameter) {
        return parameter.getParameterType() == PageContext.class || parameter.getParameterType() == Forewarn.class;
    }

    @Override
    public Object resolveArgument(
            MethodParameter parameter,
            @Nullable ModelAndViewContainer model,
            NativeWebRequest request,
            @Nullable WebDataBinderFactory binders) {
        PageContext context = (PageContext)
                requireNonNull(request.getAttribute(PageContext.ATTRIBUTE, NativeWebRequest.SCOPE_REQUEST));
        return parameter.getParameterType() == Forewarn.class ? context.api() : context;
    }
}
