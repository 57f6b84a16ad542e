"""The dicelib command. Its options are in commands.toml, and commands.py is imported only to run one."""

import argparse
import io
import sys
import tomllib
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any, NoReturn

from dicelib.text.errors import DiceError

_COMMANDS = tomllib.loads(Path(__file__).with_name("commands.toml").read_text(encoding="utf-8"))
_ABOUT = "A course on counting and probability with dice, and a teacher's tools."
_INSTALL = 'In the folder that you downloaded, run: python -m pip install ".[serve]"'


class _Single(argparse.Action):
    """An option that takes one value. Given twice, it says which it uses."""

    def __call__(self, parser: argparse.ArgumentParser, options: argparse.Namespace, value: Any, _: Any = None) -> None:
        given = vars(options).setdefault("given", set())
        if self.dest in given:
            print(f"dicelib: {self.option_strings[0]} takes one value, so I am using the last.", file=sys.stderr)
        given.add(self.dest)
        setattr(options, self.dest, value)


class _Parser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.register("action", None, _Single)
        for name, reader in {"path": Path, "int": int, "list": _items}.items():
            self.register("type", name, reader)

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}. See {self.prog} --help.\n")


def _items(text: str) -> list[str]:
    return [item.strip() for item in text.split(",") if item.strip()]


def _add_command(commands: Any, name: str, table: dict[str, Any]) -> None:
    summary, options = table["summary"], table["options"]
    description = f"{summary[0].upper()}{summary[1:]}. {table['more']}"
    example = f"Example: dicelib {name} {table['example']}"
    parser = commands.add_parser(name, help=summary, description=description, epilog=example)
    groups = {"": parser}
    for flag, settings in options.items():
        settings = dict(settings)
        if settings.get("type") == "list":
            settings.update(action="extend", default=[])
        if (group := settings.pop("group", "")) not in groups:
            groups[group] = parser.add_mutually_exclusive_group()
        groups[group].add_argument(flag, **settings)
    if "--pupils" in options:
        parser.add_argument(
            "--column", action="append", help="the names' column, by heading or number; give it twice for two"
        )
        parser.add_argument("--sheet", metavar="NAME", help="which sheet of a workbook to read")


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit code."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a name must not stop a report on a narrow console
            stream.reconfigure(errors="replace", encoding=None if stream.isatty() else "utf-8", line_buffering=True)
    parser = _Parser(prog="dicelib", description=_ABOUT)
    parser.add_argument("--version", action="version", version=f"dicelib {version('dicelib')}")
    subcommands = parser.add_subparsers(title="commands", metavar="COMMAND", dest="command")
    for name, table in _COMMANDS.items():
        _add_command(subcommands, name, table)
    options, rest = parser.parse_known_args(arguments)
    options.rest = rest  # for JupyterLab
    if rest and options.command != "lab":
        parser.error(f"I do not know {' '.join(rest)}")
    if not options.command:
        parser.print_help()
        return 0
    return _run(options)


def _run(options: argparse.Namespace) -> int:
    try:
        from diceclass.cli import commands

        getattr(commands, options.command)(options)
        return 0
    except DiceError as error:
        problem = str(error)
    except OSError as error:
        problem = f"{error.filename or 'output'}: {error.strerror}."
    except ModuleNotFoundError as error:
        problem = f"This needs {error.name}. {_INSTALL}"
    except KeyboardInterrupt:
        return 130
    print(f"dicelib: {problem}", file=sys.stderr)
    return 1
