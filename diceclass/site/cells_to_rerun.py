"""Which of a notebook's cells the browser must run again to wake its widgets, and in what order."""

import ast
import sys
from collections.abc import Mapping

from diceclass.site.notebook_run import EXERCISE, WIDGET, Output
from diceclass.site.python.fetching import MODULES
from dicelib.text.errors import DiceError

_DEFINITIONS = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef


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


def _given_names(tree: ast.Module) -> set[str]:
    """The names that a cell gives a value, other than by importing."""
    names = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
        elif isinstance(node, _DEFINITIONS):
            names.add(node.name)
    return names


def _used_names(tree: ast.Module) -> set[str]:
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)} | _given_names(tree)


def _only_names_something(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Assign):
        targets = (node for target in statement.targets for node in ast.walk(target))
        return not any(isinstance(node, ast.Attribute | ast.Subscript) for node in targets)
    return isinstance(statement, _DEFINITIONS)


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


def _variables(trees: Mapping[int, ast.Module]) -> dict[int, set[str]]:
    """The notebook's variables that each cell sets or uses."""
    variables = {name for tree in trees.values() for name in _given_names(tree)}
    return {cell: _used_names(tree) & variables for cell, tree in trees.items()}


def cells_to_run(trees: Mapping[int, ast.Module], outputs: Mapping[int, Output]) -> tuple[list[int], list[int]]:
    """The cells to run first, in their order, and the widgets that can wait, since no other cell can affect them.

    Between them they hold the cells with controls, those that share a variable with one, those that may change a
    setting, and the earlier cells that share a variable with a setting.
    """
    controls = {cell for cell in trees if outputs[cell].kind in (EXERCISE, WIDGET)}
    if not controls:
        return [], []
    settings = {cell for cell in trees if _may_change_settings(trees[cell], outputs[cell])}
    uses, last = _variables(trees), max(settings, default=-1)
    needed = _joined(controls, uses) | _joined(settings, {cell: uses[cell] for cell in uses if cell <= last})
    later = (cell for cell in controls if cell > last and outputs[cell].kind == WIDGET)
    can_wait = {cell for cell in later if _joined({cell}, uses) == {cell}}
    return sorted(needed - can_wait), sorted(can_wait)
