package dev.forewarn.engine.quality;

import static dev.cel.common.CelFunctionDecl.newFunctionDeclaration;
import static dev.cel.common.CelOverloadDecl.newGlobalOverload;
import static dev.cel.common.types.SimpleType.DOUBLE;
import static dev.cel.common.types.SimpleType.INT;

import dev.cel.common.CelFunctionDecl;
import dev.cel.common.CelOverloadDecl;
import dev.cel.runtime.CelFunctionBinding;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleBinaryOperator;

/** The arithmetic that CEL lacks: between an integer and a double, and the remainder of doubles. */
final class CelNumbers {
    final List<CelFunctionDecl> declarations = new ArrayList<>();
    final List<CelFunctionBinding> bindings = new ArrayList<>();

    CelNumbers() {
        add("_+_", (left, right) -> left + right);
        add("_-_", (left, right) -> left - right);
        add("_*_", (left, right) -> left * right);
        add("_/_", (left, right) -> left / right);
        add("_%_", (left, right) -> left % right);
    }

    private void add(String operator, DoubleBinaryOperator operation) {
        List<CelOverloadDecl> overloads = new ArrayList<>();
        overloads.add(overload(operator, true, false, operation));
        overloads.add(overload(operator, false, true, operation));
        if (operator.equals("_%_")) {
            overloads.add(overload(operator, false, false, operation));
        }
        declarations.add(newFunctionDeclaration(operator, overloads));
    }

    @SuppressWarnings("Immutable") // The operations above hold no state.
    private CelOverloadDecl overload(
            String operator, boolean leftWhole, boolean rightWhole, DoubleBinaryOperator operation) {
        String id = (leftWhole ? "int" : "double") + operator + (rightWhole ? "int" : "double");
        bindings.add(CelFunctionBinding.from(
                id,
                List.<Class<?>>of(leftWhole ? Long.class : Double.class, rightWhole ? Long.class : Double.class),
                both -> operation.applyAsDouble(((Number) both[0]).doubleValue(), ((Number) both[1]).doubleValue())));
        return newGlobalOverload(id, DOUBLE, leftWhole ? INT : DOUBLE, rightWhole ? INT : DOUBLE);
    }
}
