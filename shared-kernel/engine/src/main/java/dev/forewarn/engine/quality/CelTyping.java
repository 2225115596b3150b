package dev.forewarn.engine.quality;

import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelMutableAst;
import dev.cel.common.CelValidationException;
import dev.cel.common.ast.CelConstant;
import dev.cel.common.ast.CelExpr.ExprKind;
import dev.cel.common.ast.CelMutableExpr;
import dev.cel.common.ast.CelMutableExpr.CelMutableComprehension;
import dev.cel.common.ast.CelMutableExpr.CelMutableIdent;
import dev.cel.common.navigation.CelNavigableMutableAst;
import dev.cel.common.navigation.CelNavigableMutableExpr;
import dev.cel.common.types.CelType;
import dev.cel.common.types.ListType;
import dev.cel.common.types.MapType;
import dev.cel.common.types.SimpleType;
import dev.cel.compiler.CelCompiler;
import dev.cel.compiler.CelCompilerBuilder;
import dev.forewarn.engine.model.Field;
import dev.forewarn.engine.model.TypeKind;
import dev.forewarn.engine.wording.Excerpt;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Type-checks a CEL expression against the schema. At run time the variables are untyped, since any field may be null and
 * numbers mix. So CEL's checker gets a copy with typed fields, an untyped null and a single number type.
 */
final class CelTyping {
    private final RuleScope scope;
    private final Map<String, RuleScope.Operand> variables;
    private final CelMutableAst copy;
    private final List<CelNavigableMutableExpr> parts;

    CelTyping(CelAbstractSyntaxTree parsed, Map<String, RuleScope.Operand> variables, RuleScope scope) {
        this.scope = scope;
        this.variables = variables;
        this.copy = CelMutableAst.fromCelAst(parsed);
        this.parts = CelNavigableMutableAst.fromAst(copy).getRoot().allNodes().toList();
    }

    /** Returns true if the rule compares its own field with null. Call it before {@code check}, which rewrites the expression. */
    @SuppressWarnings("ReferenceEquality")
    boolean seesNull() {
        for (CelNavigableMutableExpr part : parts) {
            CelMutableExpr expr = part.expr();
            Optional<CelNavigableMutableExpr> comparison = part.parent()
                    .flatMap(parent -> parent.getKind() == ExprKind.Kind.LIST ? parent.parent() : Optional.of(parent));
            if (isConstant(expr, CelConstant.Kind.NULL_VALUE)
                    ? comparison.stream()
                            .flatMap(CelNavigableMutableExpr::children)
                            .anyMatch(operand -> fieldOf(operand.expr(), operand) == scope.field())
                    : expr.getKind() == ExprKind.Kind.IDENT
                            && expr.ident().name().equals("null_type")) {
                return true;
            }
        }
        return false;
    }

    /** @throws BadRuleException if the expression names a field that the schema lacks, or misuses one's type */
    void check(CelCompiler untyped) {
        IdentityHashMap<CelMutableExpr, CelType> types = new IdentityHashMap<>();
        for (CelNavigableMutableExpr part : parts) {
            CelMutableExpr expr = part.expr();
            Field field = fieldOf(expr, part);
            if (field != null) {
                scope.named().accept(field);
                if (expr.getKind() != ExprKind.Kind.SELECT || !expr.select().testOnly()) {
                    types.put(expr, typeOf(field));
                }
            } else if (isConstant(expr, CelConstant.Kind.NULL_VALUE)) {
                types.put(expr, SimpleType.DYN);
            } else if (isConstant(expr, CelConstant.Kind.DOUBLE_VALUE)) {
                types.put(expr, SimpleType.INT);
            } else if (expr.getKind() == ExprKind.Kind.CALL
                    && expr.call().function().equals("double")) {
                expr.call().setFunction("int");
            }
        }
        CelCompilerBuilder typed = untyped.toCompilerBuilder();
        types.forEach((expr, type) -> {
            String name = "@" + expr.id();
            typed.addVar(name, type);
            expr.setIdent(CelMutableIdent.create(name));
        });
        try {
            typed.build().check(copy.toParsedAst()).getAst();
        } catch (CelValidationException e) {
            String why = e.getErrors()
                    .get(0)
                    .getMessage()
                    .replaceFirst(" \\(candidates: .*", "")
                    .replace("google.protobuf.Timestamp", "timestamp")
                    .replace("google.protobuf.Duration", "duration")
                    .replaceAll("\\bint\\b", "number");
            throw BadRuleException.mistake("as CEL, " + Excerpt.of(why, 200)
                    + (why.contains("timestamp") && why.contains("string")
                            ? "; write a time as timestamp('2027-01-31T00:00:00Z')"
                            : ""));
        }
    }

    private static boolean isConstant(CelMutableExpr expr, CelConstant.Kind kind) {
        return expr.getKind() == ExprKind.Kind.CONSTANT && expr.constant().getKind() == kind;
    }

    /** The field that a path such as {@code record.address.city} leads to, which must be one that the schema has. */
    private @Nullable Field fieldOf(CelMutableExpr expr, CelNavigableMutableExpr place) {
        if (expr.getKind() == ExprKind.Kind.IDENT) {
            return named(expr.ident().name(), place);
        }
        Field within =
                expr.getKind() == ExprKind.Kind.SELECT ? fieldOf(expr.select().operand(), place) : null;
        if (within == null
                || within.kind() != TypeKind.OBJECT
                || within.children().isEmpty()) {
            return null;
        }
        Field member = CelCondition.exactly(within, expr.select().field());
        if (member == null) {
            throw RuleScope.noField(expr.select().field(), within);
        }
        return member;
    }

    /** Resolves a name. The variable of a macro such as {@code all} hides a field of that name, and stands for an array's items. */
    private @Nullable Field named(String name, CelNavigableMutableExpr place) {
        CelNavigableMutableExpr outer = place.parent().orElse(null);
        if (outer == null) {
            RuleScope.Operand variable = variables.get(name);
            return variable == null ? null : variable.field();
        }
        if (outer.getKind() == ExprKind.Kind.COMPREHENSION) {
            CelMutableComprehension loop = outer.expr().comprehension();
            if (loop.iterVar().equals(name) && loop.iterRange().id() != place.id()) {
                Field range = fieldOf(loop.iterRange(), outer);
                return range == null
                                || range.kind() != TypeKind.ARRAY
                                || range.children().isEmpty()
                        ? null
                        : range.children().get(0);
            }
        }
        return named(name, outer);
    }

    private static CelType typeOf(Field field) {
        return switch (field.kind()) {
            case BOOLEAN -> SimpleType.BOOL;
            case INTEGER, FLOAT, DECIMAL, NUMBER -> SimpleType.INT;
            case STRING, TIME -> SimpleType.STRING;
            case DATE, TIMESTAMP -> SimpleType.TIMESTAMP;
            case ARRAY -> ListType.create(elementOf(field));
            case MAP -> MapType.create(SimpleType.STRING, elementOf(field));
            case OBJECT -> MapType.create(SimpleType.STRING, SimpleType.DYN);
            default -> SimpleType.DYN;
        };
    }

    private static CelType elementOf(Field field) {
        return field.children().isEmpty()
                ? SimpleType.DYN
                : typeOf(field.children().get(0));
    }
}
