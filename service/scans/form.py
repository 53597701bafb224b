"""The fields of a scan's form: the command line's flags, as the arguments of `handscan.scan`."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from handscan.api.requests.request import given_twice, not_taken
from handscan.scoring.cards import Family
from handscan.scoring.errors import Cause, Refusal
from handscan.scoring.fields import Record
from handscan.scoring.options import Input, InputKind
from handscan.scoring.registry import ALIASES, GAMES, INPUTS, RULE_SETS, find_rules
from handscan.service.scans.uploads import NO_IMAGE, Part

_OPTIONS = ("game", "rules", "family", "deck")
_FLAGS = {"true": True, "1": True, "on": True, "false": False, "0": False, "off": False}
_INPUTS = {
    spelling: one for one in INPUTS.values() for spelling in (one.name, one.flag.removeprefix("--"))
}


def scan_arguments(
    parts: Iterable[Part], query: Iterable[tuple[str, str]]
) -> tuple[str, dict[str, Any]]:
    """The image's name, and the arguments. A field that is unknown or given twice is refused."""
    fields: list[tuple[str, str | bytearray]] = [
        (name, value) for name, value in query if name != "lang"
    ]
    filename = None
    for part in parts:
        if part.name == "image":
            filename = filename or part.filename
        if part.is_file and (part.data or part.filename or part.name == "image"):
            fields.append((part.name, part.data))
        elif not part.is_file:
            fields.append((part.name, part.data.decode(errors="replace")))
    arguments: dict[str, Any] = {}
    for name, value in fields:
        one = _INPUTS.get(name)
        name, given = (one.name, _input(one, value)) if one else (name, _option(name, value))
        if name == "image" or (one and one.repeated):
            arguments.setdefault(name, []).append(given)
        elif name in arguments:
            raise given_twice(name)
        else:
            arguments[name] = given
    if "image" not in arguments:
        raise Refusal(Cause.BAD_INPUT, NO_IMAGE)
    if not arguments.pop("together", False):
        if len(arguments["image"]) > 1:
            raise given_twice("image")
        (arguments["image"],) = arguments["image"]
    if arguments.get("game") or arguments.get("rules"):
        find_rules(arguments.get("game"), arguments.get("rules"))  # refuse before the wait
    return filename or "image", arguments


def only_image(parts: list[Part], *, needed: bool) -> bytes | None:
    """The file of a form that has no other field."""
    for number, part in enumerate(parts):
        if part.name != "image":
            raise not_taken(part.name)
        if number:
            raise given_twice(part.name)
    if needed and not parts:
        raise Refusal(Cause.BAD_INPUT, NO_IMAGE)
    return bytes(parts[0].data) if parts else None


def form_schema() -> dict[str, Any]:
    """The form, for the OpenAPI description."""
    properties: dict[str, Any] = {
        "image": {"type": "string", "format": "binary", "contentMediaType": "image/*"},
        "game": {"type": "string", "enum": [*GAMES, *ALIASES]},
        "rules": {"type": "string", "enum": [*RULE_SETS]},
        "family": {"type": "string", "enum": [family.value for family in Family]},
        "deck": {"type": "string", "description": "A learnt deck, or a family.", "default": ""},
        "together": {
            "type": "boolean",
            "description": "`image` is repeated, for one pile or table.",
        },
    }
    properties |= {name: _input_schema(one) for name, one in INPUTS.items()}
    return {"type": "object", "required": ["image"], "properties": properties}


def _input_schema(one: Input) -> dict[str, Any]:
    schema: dict[str, Any] = {"type": "boolean" if one.kind == InputKind.FLAG else "string"}
    if one.choices:
        schema["enum"] = [value for value, _label in one.choices]
    if one.repeated:
        schema = {"type": "array", "items": schema}
    cards = " Typed cards, or a photo." if one.holds_cards else ""
    blank = {"default": ""} if schema == {"type": "string"} else {}  # or the docs send "string"
    return {**schema, **blank, "description": f"{one.help}{cards}"}


def _option(name: str, value: str | bytearray) -> object:
    if name == "image" and not isinstance(value, str):
        return value
    if name == "together" and isinstance(value, str):
        return Record("form", {name: _FLAGS.get(value.lower(), value or None)}).flag(name, False)
    if name in _OPTIONS and isinstance(value, str):
        return value or None
    raise not_taken(name)


def _input(one: Input, value: str | bytearray) -> object:
    if not isinstance(value, str):
        if not one.holds_cards:
            raise not_taken(one.name)
        return value
    if not value and one.kind != InputKind.CARDS:
        return None
    if one.kind == InputKind.FLAG:
        return _FLAGS.get(value.lower(), value)  # scoring names what is wrong with any other word
    return value
