package dev.hpcmaven.importers.spack;

import dev.hpcmaven.importers.python.Choice;
import dev.hpcmaven.importers.python.Guard;
import dev.hpcmaven.importers.python.Interpreter;
import dev.hpcmaven.importers.python.Py;
import dev.hpcmaven.importers.python.PyException;
import dev.hpcmaven.importers.python.PyList;
import dev.hpcmaven.importers.python.PyObject;
import dev.hpcmaven.lockfile.descriptor.Variant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The value of a variant that is not a switch. As text it is a look-up, and compared it is a condition. */
record VariantValue(Evaluation evaluation, Variants.Declared variant, Form form) implements PyObject {
    /** What has been made of it. */
    enum Form {
        WHOLE,
        FIRST,
        INTEGER
    }

    @Override
    public String kind() {
        return "a variant's value";
    }

    boolean isSet() {
        return variant.type() == Variant.Type.MULTI && form == Form.WHOLE;
    }

    String hole(String suffix) {
        return Py.hole("variant." + variant.name() + suffix);
    }

    private Guard has(String value) {
        return value.contains(",")
                ? Guard.NEVER
                : evaluation.conditions().variants().has(variant.name(), value);
    }

    @Override
    public Object attribute(String name) {
        return evaluation.in().attribute(plain(), name);
    }

    @Override
    public @Nullable Object item(Object key) {
        return isSet() && key.equals(0L) ? new VariantValue(evaluation, variant, Form.FIRST) : null;
    }

    @Override
    public @Nullable Object operate(String operator, Object other) {
        boolean literal = other instanceof Long || (other instanceof String text && !Py.isOpen(text));
        if (operator.equals("int") && variant.values().isEmpty() && !isSet()) {
            return new VariantValue(evaluation, variant, Form.INTEGER);
        } else if (other instanceof Long
                && !operator.equals("==")
                && (form == Form.INTEGER || variant.type() == Variant.Type.INTEGER)) {
            Interpreter in = evaluation.in();
            return in.eachKnown(plain(), text -> in.operate(operator, Long.valueOf(Py.str(text)), other));
        } else if (operator.equals("join") && isSet() && List.of(",", ";", " ").contains(Py.str(other))) {
            return hole(other.equals(",") ? "" : other.equals(";") ? ".list" : ".words");
        } else if (isSet() && operator.equals("==")) {
            return equalsSet(other);
        } else if (literal && operator.equals(isSet() ? "contains" : "==")) {
            // A value such as "none" stands alone, so it is the first if it is there at all.
            boolean decidable = form != Form.FIRST
                    || variant.plain().contains(Py.str(other))
                    || has(Py.str(other)).never();
            return decidable ? Choice.of(has(Py.str(other))) : null;
        }
        return null;
    }

    private Object equalsSet(Object other) {
        if (!(other instanceof PyList list)) {
            return false;
        }
        List<String> wanted = list.items().stream().map(Py::str).toList();
        Guard all = wanted.stream().map(this::has).reduce(Guard.ALWAYS, Guard::and);
        if (all.never() || variant.plain().containsAll(wanted)) {
            return Choice.of(all);
        }
        return Choice.of(variant.values().keySet().stream()
                .filter(it -> !wanted.contains(it))
                .map(it -> has(it).not())
                .reduce(all, Guard::and));
    }

    @Override
    public Object truth() {
        return isSet()
                ? true
                : Choice.of(has(form == Form.INTEGER || variant.type() == Variant.Type.INTEGER ? "0" : "")
                        .not());
    }

    @Override
    public Object plain() {
        if (!isSet()) {
            return hole(form == Form.FIRST ? ".first" : "");
        } else if (variant.values().isEmpty()) {
            throw new PyException("it computes with the free value of a variant");
        }
        PyList values = new PyList(PyList.Kind.TUPLE);
        variant.values().keySet().stream().sorted().forEach(value -> values.add(has(value), value));
        return values;
    }
}
