"""The library's public names, as griffe compares them between two trees of sources."""

import re
from collections.abc import Iterator
from pathlib import Path

import griffe

FREE = re.compile(r"handscan\.(service|ui|terminal|datasets\.art)(\.|$)")
"""Free to change, as are the subfolders of ``vision/``."""


class _Renames(griffe.Extension):
    """Reads ``Old = New`` as another name of a class or function, and compares that."""

    def on_module_members(self, *, mod: griffe.Module, **_others: object) -> None:
        for name, member in list(mod.members.items()):
            if not member.is_alias and member.is_attribute:
                new = mod.members.get(str(member.value))
                if new is not None and (new.is_alias or not new.is_attribute):
                    mod.del_member(name)
                    mod.set_member(name, griffe.Alias(name, new.path))


class _NoCatchAll(griffe.Extension):
    """Reads ``**options`` as one more keyword. griffe would let it stand for any that is gone."""

    def on_function_instance(self, *, func: griffe.Function, **_others: object) -> None:
        for parameter in func.parameters:
            if parameter.kind is griffe.ParameterKind.var_keyword:
                parameter.name, parameter.kind = "any keyword", griffe.ParameterKind.keyword_only


def load(tree: Path) -> griffe.Module:
    return griffe.load(
        "handscan",
        search_paths=[tree],
        extensions=griffe.load_extensions(_Renames(), _NoCatchAll()),
        try_relative_path=False,
        allow_inspection=False,
        resolve_aliases=True,
        resolve_external=False,
    )


def promised(tree: Path) -> griffe.Module:
    """The package less the modules that are free to change."""
    package = load(tree)
    for module in list(_modules(package)):
        in_vision = module.parent and module.parent.path == "handscan.vision"
        if FREE.match(module.path) or (in_vision and module.is_subpackage):
            module.parent.del_member(module.name)
        elif "N_" in module.members:  # a module's own marker of sentences to translate
            module.del_member("N_")
    return package


def breakages(old: griffe.Module, tree: Path) -> list[str]:
    """What ``griffe check`` reports, but for constants that have a new value."""
    return [
        f"{found.obj.path}: {found.kind.value} {getattr(found.old_value, 'name', '')}"
        for found in griffe.find_breaking_changes(old, load(tree))
        if found.kind is not griffe.BreakageKind.ATTRIBUTE_CHANGED_VALUE
    ]


def public_names(package: griffe.Module) -> Iterator[tuple[str, str]]:
    for module in _modules(package):
        for name, member in module.members.items():
            if member.is_public and (member.is_alias or not member.is_module) and name[0] != "_":
                yield module.path, name


def _modules(module: griffe.Module) -> Iterator[griffe.Module]:
    yield module
    for member in module.members.values():
        if not member.is_alias and member.is_module and member.name != "__main__":
            yield from _modules(member)
