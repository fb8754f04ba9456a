"""A student may run an earlier cell again, or skip "Going deeper", and break nothing."""

import ast
import symtable
from collections import Counter

from lesson_parts import LESSONS, cells, each

SCOPES = ast.FunctionDef, ast.ClassDef, ast.Lambda
COMPREHENSIONS = ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp


def uses(node):
    """(name, "sets" or "reads") for each use of a notebook's names, in the order they happen.

    A function "keeps" the names that it reads, since a later cell may call it.
    """
    if isinstance(node, SCOPES + COMPREHENSIONS):
        use = "keeps" if isinstance(node, ast.FunctionDef | ast.ClassDef) else "reads"
        scope = symtable.symtable(ast.unparse(node), "cell", "exec")
        yield from ((name, use) for name in outer_names(scope))
        if use == "keeps":
            yield node.name, "sets"
    elif isinstance(node, ast.Name):
        yield node.id, "sets" if isinstance(node.ctx, ast.Store) else "reads"
    elif isinstance(node, ast.alias):
        yield node.asname or node.name, "sets"
    else:
        children = list(ast.iter_child_nodes(node))
        if isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
            yield node.target.id, "reads"
        if isinstance(node, ast.Assign | ast.NamedExpr):
            children.insert(0, node.value)
        for child in children:
            yield from uses(child)


def outer_names(scope):
    names = {s.get_name() for s in scope.get_symbols() if s.is_global() and not s.is_assigned()}
    return names.union(*map(outer_names, scope.get_children()))


def sets_and_needs(source):
    """The names that a cell sets, and those that it needs other cells to leave alone."""
    sets, needs = set(), set()
    for name, use in uses(ast.parse(source)):
        if use == "sets":
            sets.add(name)
        elif use == "keeps" or name not in sets:
            needs.add(name)
    return sets, needs


def shared_and_set_twice(sources):
    names = [sets_and_needs(source) for source in sources]
    times_set = Counter(name for sets, _ in names for name in sets)
    return {name for _, needs in names for name in needs if times_set[name] > 1}


def test_a_reused_name_is_found_and_a_scratch_name_is_not():
    assert shared_and_set_twice(["prior = 1", "prior = 2", "print(prior)"]) == {"prior"}
    assert shared_and_set_twice(["w = 1", "w = w + 1"]) == {"w"}
    assert shared_and_set_twice(["x = 1\ndef f(): return x", "x = 2"]) == {"x"}
    assert not shared_and_set_twice(["ax = 1; ax", "ax = 2; ax", "[ax for ax in ()]"])


@each(LESSONS)
def test_a_name_that_passes_between_cells_is_set_in_only_one(path):
    code = [cell.source for cell in cells(path) if cell.kind != "text"]
    assert not shared_and_set_twice(code)


@each(LESSONS)
def test_the_core_needs_nothing_from_going_deeper(path):
    code = [
        (cell.deeper, *sets_and_needs(cell.source)) for cell in cells(path) if cell.kind != "text"
    ]
    set_deeper = {name for deeper, sets, _ in code if deeper for name in sets}
    assert not {name for deeper, _, needs in code if not deeper for name in needs} & set_deeper
