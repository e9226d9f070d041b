"""From words to a call. Cyclopts reads each command's signature; this finds the command and guards its words."""

import inspect
import re
from collections.abc import Callable
from dataclasses import fields, is_dataclass, replace
from importlib import import_module
from typing import Any, get_args

from cyclopts import App, CoercionError, CycloptsError, MissingArgumentError, Parameter, UnusedCliTokensError

from tenfoot.cli import COMMANDS, terminal
from tenfoot.cli.flags import PATH
from tenfoot.errors import TenfootError, unknown

Command = Callable[..., int | None]

_HELP = ("--help", "-h")
_FLAG = re.compile(r"--[A-Za-z][\w-]*(?==|$)")
_LITERAL = "\0"
"""Put before a word that only looks like a flag, such as -1d6. No shell can pass this character."""
_OVERVIEW = """\
Tenfoot: a referee's engine for old-school role-playing games.

Usage: tenfoot COMMAND [--json] …

{commands}

Examples:
  tenfoot roll 4d6kh3
  tenfoot odds "2d20kh + 5 >= 15"
  tenfoot new keep --rules {ruleset} --sample
  tenfoot serve --campaign keep

`tenfoot COMMAND --help` says more."""


def dispatch(words: list[str]) -> int:
    early: list[str] = []
    while words and words[0].partition("=")[0] in ("--json", "--campaign"):
        count = 2 if words[0] == "--campaign" else 1
        early, words = early + words[:count], words[count:]
    if words[:1] == ["help"]:
        words = [*words[1:], "--help"]
    if words[:1] == ["--version"]:
        from importlib.metadata import version

        terminal.say(version("tenfoot"))
        return 0
    if not words or words[0] in _HELP:
        _overview(list(COMMANDS), json="--json" in early + words)
        return 0
    family = [name for name in COMMANDS if name.startswith(f"{words[0]} ")]
    if family and set(words[1:]) <= {*_HELP, "--json"}:
        _overview(family, json="--json" in early + words)
        return 0
    name = " ".join(words[: 2 if family else 1])
    if name not in COMMANDS:
        raise unknown(
            "command", name, family or COMMANDS, "`tenfoot --help` lists them, and `tenfoot do` the actions of play."
        )
    return _call(name, early + words[len(name.split()) :]) or 0


def load(name: str) -> Command:
    module, _, function = COMMANDS[name].partition(":")
    command: Command = getattr(import_module(f"tenfoot.cli.{module}"), function)
    return command


def flags_of(name: str) -> dict[str, bool]:
    """Each flag, and whether a value follows it. A switch that is neither on nor off unless given has a `--no-` too."""
    arguments = (each for each in _app(name).assemble_argument_collection() if not each.children)
    return {
        flag: each.hint not in (bool, bool | None) for each in arguments for flag in each.names if flag.startswith("--")
    }


def print_help(name: str) -> None:
    from tenfoot.cli.styles import console

    about, _, examples = (inspect.getdoc(load(name)) or "").partition("Examples:")
    app = _app(name)
    app.help = "\n\n".join(" ".join(paragraph.split()) for paragraph in about.strip().split("\n\n"))
    app.help_print([], console=console())
    terminal.say(f"Examples:{examples}")


def _app(name: str) -> App:
    return App(
        name=f"tenfoot {name}",
        default_command=load(name),
        default_parameter=Parameter(negative=(), show_default=False, allow_repeating=True),
        help_flags=(),
        version_flags=(),
        help_format="plaintext",
    )


def _call(name: str, words: list[str]) -> int | None:
    flags = flags_of(name)
    if words[-1:] == ["--json"] and "--" in words[:-2]:  # A script adds it to the end of whatever it runs.
        words = ["--json", *words[:-1]]
    words = _guarded(name, flags, words)
    if "--help" in words and "--help" not in flags:
        print_help(name)
        return None
    try:
        _, bound, _ = _app(name).parse_args(words, print_error=False, exit_on_error=False)
    except CycloptsError as error:
        reason = _reason(error).replace(_LITERAL, "")
        raise TenfootError(f"{reason}. See `tenfoot {name} --help`.") from None
    for key, value in bound.arguments.items():
        bound.arguments[key] = _cleaned(value, bound.signature.parameters[key].annotation)
    return load(name)(*bound.args, **bound.kwargs)


def _reason(error: CycloptsError) -> str:
    if isinstance(error, UnusedCliTokensError):
        return f"There is no use for “{' '.join(error.unused_tokens or ())}”. Quote anything with spaces in it"
    if isinstance(error, MissingArgumentError) and error.argument:
        return f"{error.argument.name.lstrip('-').upper()} is missing"
    if isinstance(error, CoercionError) and error.argument and error.token:
        wanted = "Leave the value out" if error.target_type is bool else "Give a whole number"
        return f"{error.argument.name} cannot be “{error.token.value[:40]}”. {wanted}"
    error.verbose = False
    return str(error).rstrip(".")


def _guarded(name: str, flags: dict[str, bool], words: list[str]) -> list[str]:
    """A command that takes `help` has flags that only its ruleset knows, so it gets them among its words."""
    guarded, passes_on, rest = [], "--help" in flags, iter(words)
    for word in rest:
        found = _FLAG.match(word)
        if word == "--":
            guarded += [_LITERAL + each for each in (*(["--"] if passes_on else []), *rest)]
        elif word in _HELP:
            guarded.append("--help")
        elif found and flags.get(word):
            value = next(rest, None)
            if value is None or _FLAG.fullmatch(value):
                raise TenfootError(f"{word} needs a value after it. See `tenfoot {name} --help`.")
            guarded.append(f"{word}={value}")
        elif found and found[0] in flags:
            guarded.append(word)
        elif found and not passes_on:
            raise unknown(f"flag of `tenfoot {name}` called", found[0], flags)
        else:
            guarded.append(_LITERAL + word if word.startswith("-") else word)
    return guarded


def _cleaned(value: Any, annotation: object) -> Any:
    if is_dataclass(type(value)):
        return replace(value, **{it.name: _cleaned(getattr(value, it.name), it.type) for it in fields(value)})
    if isinstance(value, tuple | list):
        return tuple(_cleaned(each, annotation) for each in value)
    if not isinstance(value, str):
        return value
    word = value.removeprefix(_LITERAL)
    return word if PATH in get_args(annotation) else terminal.storable(word)


def _overview(names: list[str], *, json: bool) -> None:
    from tenfoot.house import loading

    summaries = {name: (inspect.getdoc(load(name)) or "").partition("\n")[0] for name in names}
    if json:
        terminal.say_json([{"name": name, "summary": summary} for name, summary in summaries.items()])
        return
    commands = "\n".join(f"  {name:<21}{summary}" for name, summary in summaries.items())
    whole = len(names) == len(COMMANDS)
    terminal.say(_OVERVIEW.format(commands=commands, ruleset=loading.names()[0]) if whole else commands)
