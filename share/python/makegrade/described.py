"""What `dataclasses` and `inspect` read from a handle. They take only their own classes."""
from __future__ import annotations

from .handle import Handle, forward, reference
from .work import library

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def fields(handle: Handle) -> dict[str, object]:
    dataclasses = library("dataclasses")
    sample, = dataclasses.fields(dataclasses.make_dataclass("Sample", ["field"]))
    found = {}
    for theirs in forward("dataclasses.fields", handle):
        field = library("copy").copy(sample)
        for name in ("name", "type", "default", "default_factory", "init", "repr", "compare"):
            value = getattr(theirs, name)
            if not (isinstance(value, Handle) and reference(value).class_name == "_MISSING_TYPE"):
                setattr(field, name, value)
        found[field.name] = field
    return found


def signature(handle: Handle) -> object:
    inspect = library("inspect")
    try:
        theirs = forward("inspect.signature", handle)
    except (TypeError, ValueError):
        raise AttributeError("__signature__") from None

    def own(value: Any) -> Any:
        return inspect.Parameter.empty if value is theirs.empty else value

    parameters = [inspect.Parameter(each.name, int(each.kind), default=own(each.default),
                                    annotation=own(each.annotation))
                  for each in theirs.parameters.values()]
    return inspect.Signature(parameters, return_annotation=own(theirs.return_annotation))
