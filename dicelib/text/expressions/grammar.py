"""Parsing an answer by answer.lark, with a plain message for what does not fit."""

from functools import cache
from importlib.resources import files

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedInput

from dicelib.text.errors import DiceError

Node = Tree | Token


@cache
def _parser() -> Lark:
    return Lark(files(__package__).joinpath("answer.lark").read_text(encoding="utf-8"), parser="lalr")


def kind_of(node: Node) -> str:
    """The grammar's name for a node: 'sum', 'NUMBER', ..."""
    return str(node.data) if isinstance(node, Tree) else node.type


def bare(node: Node) -> Node:
    """The node without any brackets around it."""
    while isinstance(node, Tree) and node.data == "group":
        node = node.children[0]
    return node


def parse(spelling: str) -> Tree:
    """The tree of an answer: one child for each side of its equals signs."""
    try:
        tree = _parser().parse(spelling)
    except UnexpectedCharacters as error:
        raise DiceError(f"I cannot read the {_typed(error.char)} here. Try a form like C(6:2) × 4!/2^3.") from None
    except UnexpectedInput as error:
        token = str(getattr(error, "token", ""))
        if not token:
            raise DiceError("The answer stops too soon: something is missing at the end.") from None
        raise DiceError(f"I did not expect {_typed(token)} there. Is a number or a sign missing?") from None
    for run in tree.find_data("run"):
        for left, right in zip(run.children, run.children[1:], strict=False):
            while isinstance(right, Tree) and right.data in ("power", "factorial", "percent"):
                right = right.children[0]
            if kind_of(left) == kind_of(right) == "NUMBER":
                raise DiceError(f"There is no sign between {left} and {right}. Put × or + between them.")
    return tree


def _typed(token: str) -> str:
    """A piece of the grammar's spelling, named as the learner would know it."""
    return repr({"~": "...", "@": "in", "*": "×"}.get(token, token[:20])) if token.isprintable() else "hidden character"
