"""numpy and pandas values as data. Neither library is imported until such a value crosses."""
from __future__ import annotations

from .work import library

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

    from .kinds import Split

RAW_KINDS = "biufcmMSU"  # Any bytes are valid for these dtypes, unlike an object array's.
_MAX_EMPTY_ROWS = 1_000_000


class Contents:
    """Travels as an array's bytes, without the copy that tobytes() would add to its memory."""

    def __init__(self, array: Any) -> None:
        self._array = array

    def view(self) -> Any:
        if not self._array.nbytes:
            return b""
        return library("numpy").ascontiguousarray(self._array).reshape(-1).view("u1").data


def split(package: str, value: Any) -> Split | None:
    if package == "numpy":
        return _split_numpy(library("numpy"), value)
    if package == "pandas":
        return _split_pandas(library("pandas"), value)
    return None


def _split_numpy(np: Any, value: Any) -> Split | None:
    if isinstance(value, np.dtype) and value.kind in RAW_KINDS:
        return "dtype", (value.str,)
    if isinstance(value, np.generic):
        array = np.asarray(value)
        if array.dtype.kind in RAW_KINDS:
            return "scalar", (array.dtype.str, array.tobytes())
        return ("record", (array,)) if array.dtype.names else None
    if not isinstance(value, np.ndarray):
        return None
    if hasattr(type(value), "mask"):
        return "masked", (np.asarray(value.data), library("numpy.ma").getmaskarray(value))
    array = np.asarray(value)
    if names := array.dtype.names:
        return "records", (array.shape, names, *(array[name] for name in names))
    if array.dtype.kind in RAW_KINDS:
        return "array", (array.shape, array.dtype.str, Contents(array), value.base is None)
    return "objects", (array.shape, array.ravel().tolist())


def plain_dtype(code: str) -> Any:
    dtype = library("numpy").dtype(str(code))
    if dtype.kind not in RAW_KINDS:
        raise TypeError("not a plain dtype")
    return dtype


def _shaped(flat: Any, shape: tuple[int, ...]) -> Any:
    array = flat.reshape(shape)
    if not array.size and library("math").prod(filter(None, array.shape)) > _MAX_EMPTY_ROWS:
        raise ValueError("an empty array of a huge shape")
    return array


def _array(shape: tuple[int, ...], code: str, data: bytes, is_owner: bool) -> Any:
    array = _shaped(library("numpy").frombuffer(data, plain_dtype(code)), shape).copy()
    return array if is_owner else array.view()


def _objects(shape: tuple[int, ...], items: list[object]) -> Any:
    flat = library("numpy").empty(list.__len__(items), object)
    for index, item in enumerate(items):
        flat[index] = item
    return _shaped(flat, shape)


def _records(shape: tuple[int, ...], names: tuple[str, ...], *columns: Any) -> Any:
    np, fields = library("numpy"), dict(zip(names, columns))
    if not fields or any(type(field) is not np.ndarray or field.shape[:len(shape)] != shape
                         for field in fields.values()):
        raise ValueError("fields of another shape")
    layout = [(name, field.dtype, field.shape[len(shape):]) for name, field in fields.items()]
    array = np.zeros(shape, layout)
    for name, field in fields.items():
        array[name] = field
    return array


def _split_pandas(pd: Any, value: Any) -> Split | None:
    if isinstance(value, pd.DataFrame):
        columns = [_column(value.iloc[:, index]) for index in range(value.shape[1])]
        return "frame", (value.index, value.columns, *columns)
    if isinstance(value, pd.Series):
        return "series", (_column(value), value.index, value.name)
    if isinstance(value, pd.Index):
        return _split_index(pd, value)
    if isinstance(value, pd.Categorical):
        return "categorical", (value.codes, value.categories, value.ordered)
    if isinstance(value, pd.api.extensions.ExtensionArray):
        if getattr(value.dtype, "tz", None):
            return "zoned", (value.tz_convert(None).to_numpy(), _zone(value.tz))
        return "extension", (list(value), str(value.dtype))
    if isinstance(value, pd.CategoricalDtype):
        return "categories", (value.categories, value.ordered)
    if isinstance(value, pd.api.extensions.ExtensionDtype):
        return "extension dtype", (str(value),)
    return _split_pandas_scalar(pd, value)


def _split_index(pd: Any, index: Any) -> Split:
    if isinstance(index, pd.RangeIndex):
        return "range index", (range(index.start, index.stop, index.step), index.name)
    if isinstance(index, pd.MultiIndex):
        return "multi index", ([index.get_level_values(level) for level in range(index.nlevels)],)
    timed = isinstance(index, (pd.DatetimeIndex, pd.TimedeltaIndex))
    return "index", (_column(index), index.name, index.freqstr if timed else None)


def _split_pandas_scalar(pd: Any, value: Any) -> Split | None:
    if value is pd.NA or value is pd.NaT:
        return "missing", (value is pd.NA,)
    if isinstance(value, pd.Timestamp):
        return "timestamp", (value.to_datetime64(), value.tz and _zone(value.tz))
    if isinstance(value, pd.Timedelta):
        return "duration", (value.to_timedelta64(),)
    if isinstance(value, pd.Interval):
        return "interval", (value.left, value.right, value.closed)
    if isinstance(value, pd.Period):
        return "period", (value.ordinal, value.freqstr)
    return None


def _column(values: Any) -> Any:
    return values.to_numpy() if isinstance(values.dtype, library("numpy").dtype) else values.array


def _zone(zone: Any) -> object:
    """A time zone's name, or the offset of one that has none."""
    name = getattr(zone, "key", None) or getattr(zone, "zone", None)
    return name or zone.utcoffset(None) or "UTC"


def _in_zone(utc: Any, zone: Any) -> Any:
    if zone is None:
        return utc
    if not isinstance(zone, str):
        zone = library("datetime").timezone(zone)
    return utc.tz_localize("UTC").tz_convert(zone)


def _extension_dtype(name: str) -> Any:
    pd = library("pandas")
    dtype = pd.api.types.pandas_dtype(name)
    if not isinstance(dtype, pd.api.extensions.ExtensionDtype):
        raise TypeError("not an extension dtype")
    return dtype


def _index(values: Any, name: object, frequency: str | None) -> Any:
    index = library("pandas").Index(values, dtype=values.dtype, name=name, tupleize_cols=False)
    return type(index)(index, freq=frequency) if frequency else index


def _series(values: Any, index: Any, name: object = None) -> Any:
    if values.shape != (len(index),):
        raise ValueError("a column of another length")
    return library("pandas").Series(values, index=index, name=name, dtype=values.dtype)


def _frame(index: Any, names: Any, *columns: Any) -> Any:
    pd = library("pandas")
    rows = pd.RangeIndex(len(index))
    frame = pd.DataFrame(dict(enumerate(_series(column, rows) for column in columns)), index=rows)
    frame.index, frame.columns = index, names
    return frame


BUILDERS: dict[str, Callable[..., object]] = {
    "array": _array,
    "dtype": plain_dtype,
    "masked": lambda data, mask: library("numpy.ma").array(data, mask=mask),
    "objects": _objects,
    "record": lambda array: array[()],
    "records": _records,
    "scalar": lambda code, data: library("numpy").frombuffer(data, plain_dtype(code))[0],
    "categorical": lambda *parts: library("pandas").Categorical.from_codes(*parts),
    "categories": lambda *parts: library("pandas").CategoricalDtype(*parts),
    "duration": lambda span: library("pandas").Timedelta(span),
    "extension": lambda items, name: library("pandas").array(items, _extension_dtype(name)),
    "extension dtype": _extension_dtype,
    "frame": _frame,
    "index": _index,
    "interval": lambda *parts: library("pandas").Interval(*parts),
    "missing": lambda is_na: library("pandas").NA if is_na else library("pandas").NaT,
    "multi index": lambda levels: library("pandas").MultiIndex.from_arrays(levels),
    "period": lambda ordinal, unit: library("pandas").Period(ordinal=ordinal, freq=unit),
    "range index": lambda span, name: library("pandas").RangeIndex.from_range(span, name),
    "series": _series,
    "timestamp": lambda utc, zone: _in_zone(library("pandas").Timestamp(utc), zone),
    "zoned": lambda utc, zone: _in_zone(library("pandas").array(utc), zone),
}


def overwrite(target: Any, changed: Any) -> None:
    if not isinstance(target, library("numpy").ndarray):
        target.__init__(changed)  # pandas has no public way to replace a whole table.
    elif target.flags.writeable and target.size == changed.size:
        target[...] = changed.reshape(target.shape)
