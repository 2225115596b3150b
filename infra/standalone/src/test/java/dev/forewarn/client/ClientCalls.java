package dev.forewarn.client;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.ObjectReader;

/** Calls every public method of the client with sample arguments, and notes the request that each would send. */
final class ClientCalls extends Transport {

    /** @param answer the type that the client reads the answer as; null if it reads no JSON */
    record Call(
            Method method,
            List<@Nullable Object> arguments,
            String verb,
            Route route,
            @Nullable Object body,
            String accept,
            @Nullable JavaType answer) {}

    /** Ends a call at the point where it would need an answer. */
    private static final class Noted extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    private final List<Call> calls = new ArrayList<>();
    private final Samples samples;
    private @Nullable Method method;
    private List<@Nullable Object> arguments = List.of();

    private ClientCalls(Samples samples) {
        super(URI.create("http://unused.invalid"), "unused");
        this.samples = samples;
    }

    static List<Call> with(Samples samples) throws ReflectiveOperationException {
        ClientCalls transport = new ClientCalls(samples);
        transport.callAllMethodsOf(new Forewarn(transport));
        return transport.calls;
    }

    private void callAllMethodsOf(Object api) throws ReflectiveOperationException {
        for (Method next : api.getClass().getDeclaredMethods()) {
            if (!Modifier.isPublic(next.getModifiers()) || Modifier.isStatic(next.getModifiers())) {
                continue;
            }
            method = next;
            arguments = Arrays.asList(samples.argumentsOf(next));
            try {
                Object result = next.invoke(api, arguments.toArray());
                if (api instanceof Forewarn && !(result instanceof Forewarn)) {
                    callAllMethodsOf(result);
                }
            } catch (InvocationTargetException e) {
                if (!(e.getCause() instanceof Noted)) {
                    throw e;
                }
            }
        }
    }

    @Override
    byte[] send(String verb, Route route, @Nullable Object body, String accept) {
        calls.add(new Call(requireNonNull(method), arguments, verb, route, body, accept, null));
        return new byte[0];
    }

    @Override
    ObjectReader readerOf(Type answer) {
        JavaType type = JSON.constructType(answer);
        Call sent = calls.remove(calls.size() - 1);
        calls.add(
                new Call(sent.method(), sent.arguments(), sent.verb(), sent.route(), sent.body(), sent.accept(), type));
        throw new Noted();
    }
}
