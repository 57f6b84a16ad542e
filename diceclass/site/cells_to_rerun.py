"""Which of a notebook's cells the browser must run again to wake its widgets, and in what order."""

import ast
import sys
from collections.abc import Iterator, Mapping
from symtable import Symbol, SymbolTable, symtable

from diceclass.site.notebook_run import EXERCISE, WIDGET, Output
from diceclass.site.python.fetching import MODULES
from dicelib.text.errors import DiceError


def parsed(cells: Mapping[int, str]) -> dict[int, ast.Module]:
    """The cells' syntax trees. If the browser could not run one, a DiceError gives the cause."""
    trees = {}
    for cell, source in cells.items():
        try:
            trees[cell] = ast.parse(source)
        except SyntaxError as error:
            line = (error.text or "").strip()
            if line.startswith(("%", "!")):
                raise DiceError(f"cell {cell + 1} uses {line.split()[0]}, which works only in Jupyter") from None
            raise DiceError(f"cell {cell + 1} is not plain Python ({error.msg})") from None
        for package in _packages(trees[cell]):
            if package not in ("dicelib", *MODULES, *sys.stdlib_module_names):
                raise DiceError(f"cell {cell + 1} needs {package}, which the browser lacks")
    return trees


def _packages(tree: ast.Module) -> list[str]:
    modules = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            modules += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            modules.append(node.module)
    return [module.partition(".")[0] for module in modules]


def _global_names(scope: SymbolTable) -> Iterator[Symbol]:
    yield from (symbol for symbol in scope.get_symbols() if symbol.is_global())
    for inner in scope.get_children():
        yield from _global_names(inner)


def _variables(trees: Mapping[int, ast.Module]) -> dict[int, set[str]]:
    """The variables that each cell sets or uses. What is imported, or is a function's own, is not one."""
    names = {cell: list(_global_names(symtable(ast.unparse(tree), "cell", "exec"))) for cell, tree in trees.items()}
    variables = {symbol.get_name() for symbols in names.values() for symbol in symbols if symbol.is_assigned()}
    return {cell: {symbol.get_name() for symbol in symbols} & variables for cell, symbols in names.items()}


def _only_names_something(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Assign):
        targets = (node for target in statement.targets for node in ast.walk(target))
        return not any(isinstance(node, ast.Attribute | ast.Subscript) for node in targets)
    return isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef)


def _may_change_settings(tree: ast.Module, output: Output) -> bool:
    """Whether a cell does more than name things and show a result, as an import or dl.set_notation(...) does."""
    statements = tree.body
    if output.html and statements and isinstance(statements[-1], ast.Expr):
        statements = statements[:-1]
    return not all(map(_only_names_something, statements))


def _joined(cells: set[int], uses: Mapping[int, set[str]]) -> set[int]:
    """These cells, and those that are linked to them by a chain of shared variables."""
    shared = {name for cell in cells for name in uses.get(cell, ())}
    more = {cell for cell, names in uses.items() if names & shared} - cells
    return _joined(cells | more, uses) if more else cells


def cells_to_run(trees: Mapping[int, ast.Module], outputs: Mapping[int, Output]) -> tuple[list[int], list[int]]:
    """The cells to run first, in their order, and the widgets that can wait, since no other cell can affect them.

    Between them they hold the cells with controls, those that share a variable with one, those that may change a
    setting, and the earlier cells that share a variable with a setting.
    """
    controls = {cell for cell in trees if outputs[cell].kind in (EXERCISE, WIDGET)}
    if not controls:
        return [], []
    settings = {cell for cell in trees if _may_change_settings(trees[cell], outputs[cell])}
    uses = _variables(trees)
    last = max(settings, default=-1)
    needed = _joined(controls, uses) | _joined(settings, {cell: uses[cell] for cell in uses if cell <= last})
    later = (cell for cell in controls if cell > last and outputs[cell].kind == WIDGET)
    can_wait = {cell for cell in later if _joined({cell}, uses) == {cell}}
    return sorted(needed - can_wait), sorted(can_wait)
