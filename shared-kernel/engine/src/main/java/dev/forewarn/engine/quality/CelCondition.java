package dev.forewarn.engine.quality;

import static java.util.Objects.requireNonNullElse;

import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelOptions;
import dev.cel.common.CelValidationException;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.navigation.CelNavigableAst;
import dev.cel.common.types.SimpleType;
import dev.cel.common.values.CelByteString;
import dev.cel.common.values.NullValue;
import dev.cel.compiler.CelCompiler;
import dev.cel.compiler.CelCompilerBuilder;
import dev.cel.compiler.CelCompilerFactory;
import dev.cel.extensions.CelExtensions;
import dev.cel.parser.CelStandardMacro;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelRuntime;
import dev.cel.runtime.CelRuntimeFactory;
import dev.cel.runtime.CelVariableResolver;
import dev.forewarn.engine.model.Field;
import dev.forewarn.engine.model.TypeKind;
import dev.forewarn.engine.wording.Excerpt;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A rule in the Common Expression Language. The library is large, and only this class and its two helpers load it. */
final class CelCondition implements Condition {
    private static final CelOptions OPTIONS = CelOptions.current()
            .enableHeterogeneousNumericComparisons(true)
            .comprehensionMaxIterations(100_000)
            .maxExpressionCodePointSize(10_000)
            .build();
    private static final CelNumbers NUMBERS = new CelNumbers();
    private static final CelCompiler COMPILER = CelCompilerFactory.standardCelCompilerBuilder()
            .setOptions(OPTIONS)
            .setStandardMacros(CelStandardMacro.STANDARD_MACROS)
            .addLibraries(CelExtensions.strings())
            .addFunctionDeclarations(NUMBERS.declarations)
            .setResultType(SimpleType.BOOL)
            .build();
    private static final CelRuntime RUNTIME = CelRuntimeFactory.standardCelRuntimeBuilder()
            .setOptions(OPTIONS)
            .addLibraries(CelExtensions.strings())
            .addFunctionBindings(NUMBERS.bindings)
            .build();
    private static final Pattern UNDECLARED = Pattern.compile("undeclared reference to '([^']++)'");
    private static final String NOW = "now";

    private final CelRuntime.Program program;
    private final Map<String, RuleScope.Operand> variables;
    private final SchemaOrigin origin;
    private final boolean seesNull;
    private final IdentityHashMap<Field, ValueConverter> converters = new IdentityHashMap<>();

    private CelCondition(
            CelRuntime.Program program,
            Map<String, RuleScope.Operand> variables,
            SchemaOrigin origin,
            boolean seesNull) {
        this.program = program;
        this.variables = variables;
        this.origin = origin;
        this.seesNull = seesNull;
        variables.values().forEach(variable -> addConverters(variable.field()));
    }

    static Condition compile(String text, RuleScope scope) {
        try {
            CelAbstractSyntaxTree parsed = COMPILER.parse(text).getAst();
            List<CelExpr> parts = CelNavigableAst.fromAst(parsed)
                    .getRoot()
                    .allNodes()
                    .map(node -> node.expr())
                    .toList();
            Map<String, RuleScope.Operand> variables = new HashMap<>();
            for (CelExpr part : parts) {
                if (part.getKind() == CelExpr.ExprKind.Kind.IDENT) {
                    variables.computeIfAbsent(part.ident().name(), name -> variable(name, scope));
                }
            }
            CelCompilerBuilder compiler = COMPILER.toCompilerBuilder();
            variables.keySet().forEach(name -> compiler.addVar(name, SimpleType.DYN));
            if (!variables.containsKey(NOW)) {
                compiler.addVar(NOW, SimpleType.TIMESTAMP);
            }
            CelCompiler untyped = compiler.build();
            CelAbstractSyntaxTree checked = untyped.check(parsed).getAst();
            if (variables.isEmpty()) {
                throw BadRuleException.mistake("it names no field");
            }
            CelTyping types = new CelTyping(parsed, variables, scope);
            boolean seesNull = types.seesNull();
            types.check(untyped);
            return new CelCondition(RUNTIME.createProgram(checked), variables, scope.origin(), seesNull);
        } catch (CelValidationException e) {
            String why = e.getErrors().get(0).getMessage();
            Matcher unknown = UNDECLARED.matcher(why);
            if (unknown.lookingAt() && !text.contains(unknown.group(1) + "(")) {
                throw unknown.group(1).equals("value")
                        ? BadRuleException.mistake("it names no field to check; add 'field'")
                        : RuleScope.noField(unknown.group(1), scope.holder());
            }
            throw BadRuleException.mistake("as CEL, " + Excerpt.of(why.replace(" (in container '')", ""), 200));
        } catch (CelEvaluationException e) {
            throw BadRuleException.mistake("as CEL, " + e.getMessage());
        }
    }

    private static RuleScope.@Nullable Operand variable(String name, RuleScope scope) {
        if (name.equals("value") && !scope.isRoot()) {
            return scope.own();
        }
        if (Stream.of(scope.field(), scope.holder(), scope.model().root())
                .anyMatch(within -> exactly(within, name) != null)) {
            return scope.find(List.of(name));
        }
        return name.equals("record")
                ? new RuleScope.Operand(scope.model().root(), (value, context) -> context.record)
                : null;
    }

    static @Nullable Field exactly(Field within, String name) {
        Field member = RuleScope.member(within, name);
        return member != null && member.name().equals(name) ? member : null;
    }

    private void addConverters(Field field) {
        if (field.kind().isTemporal()) {
            converters.put(field, new ValueConverter(field, origin));
        }
        field.children().forEach(this::addConverters);
    }

    /** Throws {@code Undefined} if the expression has no value for the record, as after a division by zero. */
    @Override
    public boolean holds(@Nullable Object value, RecordContext context) {
        if (value == null && !seesNull) {
            return true;
        }
        CelVariableResolver resolver = name -> {
            RuleScope.Operand variable = variables.get(name);
            return variable == null
                    ? Optional.<Object>of(context.now).filter(now -> name.equals(NOW))
                    : Optional.of(converted(variable.value().of(value, context), variable.field()));
        };
        try {
            return Objects.equals(program.eval(resolver), true);
        } catch (CelEvaluationException e) {
            throw new Undefined(reason(e));
        }
    }

    /** Words the failure anew, because the library's message may quote the data. */
    private static String reason(CelEvaluationException failure) {
        return switch (failure.getErrorCode()) {
            case ATTRIBUTE_NOT_FOUND -> "a field that it reads has no value";
            case OVERLOAD_NOT_FOUND -> "a value is missing, or of a type that it cannot work on";
            case DIVIDE_BY_ZERO -> "it divides by zero";
            case INDEX_OUT_OF_BOUNDS -> "an index is out of bounds";
            case NUMERIC_OVERFLOW -> "a number overflows";
            case ITERATION_BUDGET_EXCEEDED -> "it takes too many steps";
            case BAD_FORMAT -> "a value cannot be converted";
            default -> "a value is missing, or not one that it can work on";
        };
    }

    /** A member that is null is left out, so that {@code has()} gives the same answer for every encoding. */
    private Object converted(@Nullable Object raw, @Nullable Field field) {
        if (raw == null) {
            return NullValue.NULL_VALUE;
        }
        Field element = field == null
                        || field.hasMembers()
                        || field.kind() == TypeKind.UNION
                        || field.children().isEmpty()
                ? null
                : field.children().get(0);
        if (raw instanceof List<?> items) {
            return items.stream().map(item -> converted(item, element)).toList();
        }
        if (raw instanceof Map<?, ?> map) {
            Map<Object, Object> members = new HashMap<>();
            map.forEach((name, member) -> {
                if (member != null) {
                    members.put(
                            name,
                            converted(
                                    member,
                                    field == null || element != null ? element : exactly(field, name.toString())));
                }
            });
            return members;
        }
        ValueConverter converter = converters.get(field);
        return scalar(converter == null ? raw : requireNonNullElse(converter.read(raw), raw), field);
    }

    private static Object scalar(Object value, @Nullable Field field) {
        // A whole value of a fractional field becomes a double, so that CEL does not use integer division on it.
        boolean fractional = field != null && field.kind().isNumeric() && field.kind() != TypeKind.INTEGER;
        if (value instanceof Number number && (fractional || value instanceof BigDecimal)) {
            return number.doubleValue();
        }
        if (value instanceof ByteBuffer buffer) {
            byte[] bytes = new byte[buffer.remaining()];
            buffer.duplicate().get(bytes);
            return CelByteString.of(bytes);
        }
        return RuleValues.isTemporal(value) ? requireNonNullElse(Temporals.instant(value), value.toString()) : value;
    }
}
