package dev.hpcmaven.importers.python;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.ListIterator;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The methods of lists, sets and dictionaries. A change counts only on the current path. */
final class CollectionMethods {
    private final Interpreter in;

    CollectionMethods(Interpreter in) {
        this.in = in;
    }

    Object bind(Object owner, String name) {
        String shown = Py.kind(owner) + "." + name;
        if (owner instanceof PyList list) {
            return new Builtin(
                    shown, name.equals("append") || name.equals("extend"), arguments -> list(list, name, arguments));
        } else if (owner instanceof PyDict dict) {
            return new Builtin(shown, arguments -> dict(dict, name, arguments));
        }
        throw PyException.unsupported(shown);
    }

    Object assign(Object owner, Object key, Object value) {
        if (owner instanceof PyObject object) {
            object.assignItem(key, value);
            return Py.NONE;
        } else if (owner instanceof PyList list) {
            return change(list, items -> items.set(Operators.index(key, items.size()), value));
        } else if (owner instanceof PyDict dict) {
            return in.eachKnown(key, known -> {
                dict.put(in.path(), known, value);
                return Py.NONE;
            });
        }
        throw Py.expected("a list or dict", owner);
    }

    private Object list(PyList list, String name, Arguments arguments) {
        in.step(list.kind() == PyList.Kind.SET ? list.entries().size() : 0);
        switch (name) {
            case "append", "add" -> list.add(in.path(), arguments.get(0));
            case "extend", "update" -> list.withAll(in.list(arguments.get(0)).entries());
            case "remove", "discard" -> remove(list, arguments.get(0));
            case "clear" -> list.replace(in.path(), List.of());
            case "reverse" -> change(list, Collections::reverse);
            case "sort" ->
                in.eachList(
                        in.call(in.global("sorted"), arguments.after(list)),
                        sorted -> change(list, items -> Collections.copy(items, sorted)));
            case "insert" -> insert(list, Py.whole(arguments.get(0)), arguments.get(1));
            default -> {
                return query(list, name, arguments);
            }
        }
        return Py.NONE;
    }

    private Object query(PyList list, String name, Arguments arguments) {
        return switch (name) {
            case "copy" -> new PyList(list.kind()).withAll(in.list(list).entries());
            case "count" ->
                in.eachList(
                        list,
                        items -> items.stream()
                                .filter(it -> Py.same(it, arguments.get(0)))
                                .count());
            case "index" ->
                in.eachList(list, items -> (long) IntStream.range(0, items.size())
                        .filter(i -> Py.same(items.get(i), arguments.get(0)))
                        .findFirst()
                        .orElseThrow(() -> new PyException("an item is missing from a list")));
            case "pop" -> {
                Object index = arguments.get(0, "index", -1L);
                Object item = in.item(list, index);
                change(list, items -> items.remove(Operators.index(index, items.size())));
                yield item;
            }
            default -> throw PyException.unsupported(Py.kind(list) + "." + name);
        };
    }

    private void insert(PyList list, long at, Object item) {
        if (at == 0) {
            in.step(list.entries().size());
            list.entries().add(0, new Guarded<>(in.path(), item));
        } else {
            change(
                    list,
                    items -> items.add(
                            (int) Math.max(0, Math.min(items.size(), at < 0 ? at + items.size() : at)), item));
        }
    }

    private void remove(PyList list, Object item) {
        Guard pending = in.path();
        in.step(list.entries().size());
        for (ListIterator<Guarded<Object>> all = list.entries().listIterator(); all.hasNext(); ) {
            Guarded<Object> entry = all.next();
            if (Py.same(entry.value(), item)) {
                all.set(new Guarded<>(entry.guard().and(pending.not()), entry.value()));
                pending = pending.and(entry.guard().not());
            }
        }
        list.entries().removeIf(it -> it.guard().never());
    }

    private Object change(PyList list, Consumer<List<Object>> change) {
        return in.eachList(list, items -> {
            List<Object> changed = new ArrayList<>(items);
            change.accept(changed);
            list.replace(in.path(), changed);
            return Py.NONE;
        });
    }

    private Object dict(PyDict dict, String name, Arguments arguments) {
        return switch (name) {
            case "keys" -> in.list(dict);
            case "values" -> in.list(dict.view((key, value) -> value));
            case "items" -> in.list(dict.pairs());
            case "copy" -> update(new PyDict(), Arguments.of(dict));
            case "update" -> {
                update(dict, arguments);
                yield Py.NONE;
            }
            case "get", "pop", "setdefault" ->
                in.eachKnown(arguments.get(0), key -> {
                    Object value = dict.get(key, arguments.get(1, "default", Py.NONE));
                    if (name.equals("pop")) {
                        dict.remove(in.path(), key);
                    } else if (name.equals("setdefault")) {
                        dict.put(in.path(), key, value);
                    }
                    return value;
                });
            default -> throw PyException.unsupported("dict." + name);
        };
    }

    PyDict update(PyDict dict, Arguments arguments) {
        for (Object source : arguments.positional()) {
            for (Guarded<Object> pair : in.list(source instanceof PyDict other ? other.pairs() : source)
                    .entries()) {
                in.under(pair.guard(), () -> in.eachList(pair.value(), both -> assign(dict, both.get(0), both.get(1))));
            }
        }
        arguments.named().forEach((key, value) -> dict.put(in.path(), key, value));
        return dict;
    }
}
