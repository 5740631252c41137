"""Describes the methods of a project, and the attributes of what they return."""

import enum
import inspect
from collections.abc import Iterable, Mapping
from enum import Flag

from annotator import Project

POSITIONAL = ("positional only", "positional or keyword")
VARIADIC = ("var positional", "var keyword")


def public_names(value):
    names = [name for name in dir(value) if not name.startswith("_")]
    if isinstance(value, tuple):
        return [name for name in names if name not in dir(tuple)]
    return names


def is_ours(value):
    """Whether Annotator defines its class. A member of an enum counts as the text or number that it equals."""
    return type(value).__module__.startswith("annotator.") and not isinstance(value, enum.Enum)


def describe_members(project):
    """Names each member by its path, such as "project.tags.add". A method has a list of its parameters."""
    members = {}
    for name in public_names(project):
        owner = "Project" if inspect.ismethod(getattr(Project, name, None)) else "project"
        members[f"{owner}.{name}"] = describe_member(part := getattr(project, name))
        if is_ours(part):
            for inner in public_names(part):
                members[f"project.{name}.{inner}"] = describe_member(getattr(part, inner))
    return members


def find_member(project, path):
    owner, *names = path.split(".")
    member = Project if owner == "Project" else project
    for name in names:
        member = getattr(member, name)
    return member


def describe_member(member):
    if not callable(member):
        return "attribute"
    return [_describe_parameter(parameter) for parameter in inspect.signature(member).parameters.values()]


def _describe_parameter(parameter):
    kind = parameter.kind.name.lower().replace("_", " ")
    optional = parameter.default is not parameter.empty or kind in VARIADIC
    described = {"name": parameter.name, "kind": kind, "optional": optional}
    if parameter.default is None or isinstance(parameter.default, str | int | float):
        described["default"] = parameter.default
    return described


def member_problems(path, then, now):
    """Lists the ways in which a use that the release accepted would now fail or mean something else."""
    if "attribute" in (then, now):
        return [] if then == now else [f"{path} has changed between an attribute and a method"]
    problems = []
    old_order, new_order = ([p["name"] for p in side if p["kind"] in POSITIONAL] for side in (then, now))
    if new_order[: len(old_order)] != old_order:
        problems.append(f"{path} took {old_order} by position, and now takes {new_order}")
    old_kinds, new_kinds = ({p["kind"] for p in side} for side in (then, now))
    if "var positional" in old_kinds and len(new_order) > len(old_order):
        problems.append(f"{path} has a new parameter before those that it takes any number of")
    problems += [f"{path} has lost its {kind} parameter" for kind in VARIADIC if kind in old_kinds - new_kinds]
    old, new = ({p["name"]: p for p in side if p["kind"] not in VARIADIC} for side in (then, now))
    for name, parameter in old.items():
        if name not in new:
            problems.append(f"{path} no longer takes {name}")
        elif new[name]["kind"] not in (parameter["kind"], "positional or keyword"):
            problems.append(f"{path} now takes {name} as {new[name]['kind']}")
        elif "default" in parameter and new[name].get("default", ...) != parameter["default"]:
            problems.append(f"{path} no longer has {name}={parameter['default']!r} as a default")
    for name, parameter in new.items():
        if not parameter["optional"] and (name not in old or old[name]["optional"]):
            problems.append(f"{path} now requires {name}")
    return problems


def evaluate(call, project):
    """Runs one recorded line of Python, such as "project.papers.get(1)"."""
    return eval(call, {"project": project})


def result_attributes(value, path="result"):
    """The paths of a result's public attributes at every depth, such as "result.ratings[].comment" or "result.at()".

    The names of classes are left out, because a program cannot import them.
    """
    if is_ours(value) and (isinstance(value, tuple) or not isinstance(value, Iterable)):
        paths = set()
        for name in public_names(value):
            inner = getattr(value, name)
            if callable(inner):
                paths.add(f"{path}.{name}()")
            else:
                paths |= {f"{path}.{name}", *result_attributes(inner, f"{path}.{name}")}
        return paths
    if isinstance(value, str | bytes | Flag) or not isinstance(value, Iterable):
        return set()
    items = value.values() if isinstance(value, Mapping) else value
    return {found for item in items for found in result_attributes(item, f"{path}[]")}
