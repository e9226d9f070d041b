"""What stands in front of a rule, and sends each call to whatever is in force.

It is written out with the rule's own parameters, as `dataclasses` writes an `__init__`, because passing
`*args, **kwargs` along costs more than most rules do.
"""

from collections.abc import Callable
from functools import cache, update_wrapper, wraps
from inspect import CO_VARARGS, CO_VARKEYWORDS, unwrap
from types import CodeType
from typing import cast

from tenfoot.engine.marks import F, Function

_SOURCE = """
def make(_body, _rule):
    def _call(table, {parameters}):
        if table.watched and _rule:
            return table.follow(_rule, table.replacements.get(_call, _body), ({by_place}), dict({by_name}))
        if _call in table.replacements:
            return table.replacements[_call](table, {by_place} {by_name})
        return _body(table, {by_place} {by_name})
    return _call
"""
_Maker = Callable[[Function, object], Function]


def forwarder(body: F, rule: object = None) -> F:
    """With a `rule`, a table that is watched follows it."""
    code = body.__code__
    if not code.co_argcount:
        if not code.co_flags & CO_VARARGS:
            raise TypeError(f"{body.__qualname__} must take the table first")
        return forwarder(_table_first(body), rule)
    names = _parameters(code)
    stars = bool(code.co_flags & CO_VARARGS), bool(code.co_flags & CO_VARKEYWORDS)
    call = _maker(code.co_argcount - 1, names[code.co_argcount :], *stars)(body, rule)
    call.__code__ = call.__code__.replace(co_varnames=names + call.__code__.co_varnames[len(names) :])
    call.__defaults__, call.__kwdefaults__ = body.__defaults__, body.__kwdefaults__
    return cast("F", update_wrapper(call, body))


def fitted(replacement: Function, replaced: Function) -> Function:
    """A replacement is given only the arguments that it takes, so that a rule may gain more without breaking it."""
    takes, offered = (unwrap(function).__code__ for function in (replacement, replaced))
    places = None if takes.co_flags & CO_VARARGS else takes.co_argcount
    names = _parameters(offered if takes.co_flags & CO_VARKEYWORDS else takes)
    unwanted = set(_parameters(offered)[offered.co_argcount :]).difference(names)
    if not unwanted and (places is None or places >= offered.co_argcount):
        return replacement

    @wraps(replacement)
    def call(*args: object, **kwargs: object) -> object:
        return replacement(*args[:places], **{name: kwargs[name] for name in kwargs if name not in unwanted})

    return call


def _table_first(decorated: F) -> F:
    @wraps(decorated)
    def call(table: object, *args: object, **kwargs: object) -> object:
        return decorated(table, *args, **kwargs)

    return cast("F", call)


def _parameters(code: CodeType) -> tuple[str, ...]:
    return code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]


@cache
def _maker(places: int, keywords: tuple[str, ...], more_places: bool, more_keywords: bool) -> _Maker:
    """Compiled once for each shape of signature."""
    by_place = [f"_{place}" for place in range(places)] + ["*_places"] * more_places
    star, rest = ["*"] * (bool(keywords) and not more_places), ["**_keywords"] * more_keywords
    source = _SOURCE.format(
        parameters=", ".join((*by_place, *star, *keywords, *rest)),
        by_place="".join(f"{name}, " for name in by_place),
        by_name=", ".join([f"{name}={name}" for name in keywords] + rest),
    )
    found: dict[str, _Maker] = {}
    exec(compile(source, "<rule>", "exec"), found)
    return found["make"]
