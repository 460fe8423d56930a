package dev.hpcmaven.importers.python;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Runs the statements of one module or call. */
final class Frame {
    private static final int MAX_ROUNDS = 200;

    private final Interpreter in;
    private final Scope scope;
    private final List<Guarded<Object>> results = new ArrayList<>();
    private Guard broke = Guard.NEVER;
    private Guard continued = Guard.NEVER;

    Frame(Interpreter in, Scope scope) {
        this.in = in;
        this.scope = scope;
    }

    Object run(List<Stmt> statements) {
        block(statements);
        results.add(new Guarded<>(in.path(), Py.NONE));
        return Choice.of(results);
    }

    private void block(List<Stmt> statements) {
        for (Stmt statement : statements) {
            if (in.path().never()) {
                return;
            }
            in.step(1);
            in.at(statement.line());
            in.attempt(() -> {
                execute(statement);
                return Py.NONE;
            });
        }
    }

    private Object value(Expr expr) {
        return in.attempt(() -> in.evaluate(expr, scope));
    }

    private void execute(Stmt statement) {
        if (statement instanceof Stmt.Evaluate it) {
            value(it.value());
        } else if (statement instanceof Stmt.Assign it) {
            Object value = value(it.value());
            it.targets().forEach(target -> assign(target, value));
        } else if (statement instanceof Stmt.Update it) {
            update(it);
        } else if (statement instanceof Stmt.If it) {
            branch(it);
        } else if (statement instanceof Stmt.For it) {
            loop(it);
        } else if (statement instanceof While it) {
            loop(it);
        } else if (statement instanceof Try it) {
            attempt(it);
        } else if (statement instanceof Stmt.With it) {
            with(it);
        } else if (statement instanceof Stmt.Return it) {
            results.add(new Guarded<>(in.path(), value(it.value())));
            in.follow(Guard.NEVER);
        } else if (statement instanceof Stmt.Raise it) {
            in.host().raised(value(it.value()));
        } else if (statement instanceof Stmt.Jump it) {
            broke = it.leavesLoop() ? broke.or(in.path()) : broke;
            continued = it.leavesLoop() ? continued : continued.or(in.path());
            in.follow(Guard.NEVER);
        } else if (statement instanceof Stmt.Import it) {
            in.host().load(it, scope);
        } else if (statement instanceof Stmt.ClassDef it) {
            scope.assign(in.path(), it.name(), in.host().define(it, scope));
        }
    }

    void assign(Expr target, Object value) {
        if (target instanceof Expr.Name name) {
            scope.assign(in.path(), name.name(), value);
        } else if (target instanceof Expr.Sequence targets) {
            in.eachList(value, items -> {
                if (items.size() != targets.items().size()) {
                    throw new PyException("expected " + targets.items().size() + " values, found " + items.size());
                }
                IntStream.range(0, items.size())
                        .forEach(i -> assign(targets.items().get(i), items.get(i)));
                return Py.NONE;
            });
        } else if (target instanceof Expr.Attribute attribute) {
            in.each(in.evaluate(attribute.owner(), scope), owner -> {
                object(owner).assign(attribute.name(), value);
                return Py.NONE;
            });
        } else if (target instanceof Expr.Subscript item) {
            in.eachOf(
                    List.of(in.evaluate(item.owner(), scope), in.evaluate(item.index(), scope)),
                    both -> new CollectionMethods(in).assign(both.get(0), both.get(1), value));
        } else {
            throw PyException.unsupported("this target of an assignment");
        }
    }

    private static PyObject object(Object value) {
        if (value instanceof PyObject object) {
            return object;
        }
        throw Py.expected("an object", value);
    }

    private void update(Stmt.Update statement) {
        Object old = in.evaluate(statement.target(), scope);
        Object operand = in.evaluate(statement.value(), scope);
        boolean inPlace = statement.operator().equals("+")
                && Choice.cases(old, in.path()).stream()
                        .allMatch(it -> it.value() instanceof PyList list && list.kind() == PyList.Kind.LIST);
        if (inPlace) {
            in.call(in.attribute(old, "extend"), Arguments.of(operand));
        } else {
            assign(statement.target(), in.operate(statement.operator(), old, operand));
        }
    }

    /** Where the test itself failed, neither branch runs. */
    private void branch(Stmt.If statement) {
        Object test = in.each(in.evaluate(statement.test(), scope), in::test);
        Guard yes = in.where(test, true);
        Guard no = in.where(test, false);
        Guard neither = in.path().and(yes.or(no).not());
        in.follow(yes);
        block(statement.then());
        Guard afterYes = in.path();
        in.follow(no);
        block(statement.otherwise());
        in.follow(in.path().or(afterYes).or(neither));
    }

    private void loop(Stmt.For statement) {
        List<Guarded<Object>> items =
                in.list(in.evaluate(statement.values(), scope)).entries();
        Guard outerBroke = broke;
        Guard outerContinued = continued;
        broke = Guard.NEVER;
        for (Guarded<Object> item : items) {
            Guard skipped = in.path().and(item.guard().not());
            continued = Guard.NEVER;
            in.follow(in.path().and(item.guard()));
            if (!in.path().never()) {
                in.attempt(() -> {
                    pass(statement, item.value());
                    return Py.NONE;
                });
            }
            in.follow(in.path().or(continued).or(skipped));
        }
        Guard left = broke;
        broke = outerBroke;
        continued = outerContinued;
        block(statement.otherwise());
        in.follow(in.path().or(left));
    }

    /** Goes round until the test holds nowhere. Where it fails, the loop ends. */
    private void loop(While statement) {
        Guard outerBroke = broke;
        Guard outerContinued = continued;
        Guard ended = Guard.NEVER;
        broke = Guard.NEVER;
        for (int round = 0; !in.path().never(); round++) {
            Object test = round < MAX_ROUNDS
                    ? in.attempt(() -> in.each(in.evaluate(statement.test(), scope), in::test))
                    : tooLong(statement);
            Guard holds = in.where(test, true);
            ended = ended.or(in.path().and(holds.not()));
            continued = Guard.NEVER;
            in.follow(holds);
            block(statement.body());
            in.follow(in.path().or(continued));
        }
        Guard left = broke;
        broke = outerBroke;
        continued = outerContinued;
        in.follow(ended);
        block(statement.otherwise());
        in.follow(in.path().or(left));
    }

    private Object tooLong(While statement) {
        in.host()
                .failed(PyException.unsupported("a loop of more than " + MAX_ROUNDS + " rounds")
                        .at(statement.line()));
        return false;
    }

    private void attempt(Try statement) {
        Guard entered = in.path();
        if (statement.guarded()) {
            in.host().catching(() -> block(statement.body()));
        } else {
            block(statement.body());
        }
        block(statement.otherwise());
        Guard goingOn = in.path();
        in.follow(entered);
        block(statement.last());
        in.follow(in.path().and(goingOn));
    }

    private void pass(Stmt.For statement, Object item) {
        if (!(item instanceof Repeated several)) {
            assign(statement.target(), item);
            block(statement.body());
            return;
        }
        Guard entered = in.path();
        several.repeat(each -> pass(statement, each));
        in.under(Guard.ALWAYS, () -> {
            in.follow(entered.and(in.path().or(continued).not()));
            if (!in.path().never()) {
                in.host()
                        .failed(PyException.unsupported("leaving a loop over " + several.kind())
                                .at(statement.line()));
            }
            return Py.NONE;
        });
    }

    private void with(Stmt.With statement) {
        Guard[] ended = {Guard.NEVER};
        in.each(in.evaluate(statement.manager(), scope), manager -> {
            object(manager)
                    .within(bound -> in.under(Guard.ALWAYS, () -> {
                        Guard entered = in.path();
                        if (statement.target() != null) {
                            assign(statement.target(), bound);
                        }
                        block(statement.body());
                        ended[0] = ended[0].or(entered.and(in.path().not()));
                        return Py.NONE;
                    }));
            return Py.NONE;
        });
        in.follow(in.path().and(ended[0].not()));
    }
}
