"""A numpy array that lies in another's memory crosses as that place, so the two stay one."""
from __future__ import annotations

import sys

from . import arrays

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Tuple

    # Its offset, shape, strides and dtype, and whether it is writeable.
    Layout = Tuple[int, Tuple[int, ...], Tuple[int, ...], str, bool]


def is_plain_array(value: Any) -> bool:
    numpy = sys.modules.get("numpy")
    return type(value) is getattr(numpy, "ndarray", None) and value.dtype.kind in arrays.RAW_KINDS


def memory_of(array: Any) -> int:
    """The same for an array and all of its views."""
    return id(array if array.base is None else array.base)


def _fits(whole: Any, offset: int, shape: tuple[int, ...], strides: tuple[int, ...],
          item_size: int) -> bool:
    """In Python's integers, since numpy's own check can overflow."""
    reaches = [(length - 1) * stride for length, stride in zip(shape, strides)]
    first = offset + sum(reach for reach in reaches if reach < 0)
    end = offset + sum(reach for reach in reaches if reach > 0) + item_size
    return (is_plain_array(whole) and whole.flags.c_contiguous and len(shape) == len(strides)
            and min(shape, default=1) > 0 and 0 <= first < end <= whole.nbytes)


def layout(part: Any, whole: Any) -> Layout | None:
    """None unless both are arrays, and all of part is in whole."""
    if not is_plain_array(part) or not is_plain_array(whole):
        return None
    offset = part.__array_interface__["data"][0] - whole.__array_interface__["data"][0]
    if not _fits(whole, offset, part.shape, part.strides, part.itemsize):
        return None
    return offset, part.shape, part.strides, part.dtype.str, part.flags.writeable


def build(whole: Any, place: Layout) -> Any:
    offset, shape, strides, code, is_writeable = place
    numbers = (offset, *shape, *strides)
    dtype = arrays.plain_dtype(code)
    if type(shape) is not tuple or type(strides) is not tuple or set(map(type, numbers)) != {int}:
        raise TypeError("not a layout")
    if not _fits(whole, offset, shape, strides, dtype.itemsize):
        raise ValueError("a view that leaves its array")
    view = type(whole)(shape, dtype, whole, offset, strides)
    view.flags.writeable &= is_writeable is True
    return view
