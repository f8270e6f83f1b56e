"""Turn a table of measurements into floats, or say what is wrong with it."""

from __future__ import annotations

import reprlib
from collections.abc import Iterable, Mapping, Sequence
from numbers import Complex, Number, Real
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from ._gaussian import Floats

NUMERIC_KINDS = "biuf"  # numpy's codes for booleans, integers and floats
ROWS_WANTED = "X must have one row per sample and one column per feature"


def read_features(table: Any) -> tuple[Floats, list[Any] | None]:
    """The table as floats, with NaN for what is missing, and its column names if it has any."""
    cells, names = _cells_and_names(table)
    if cells.ndim > 0 and len(cells) == 0:
        raise ValueError("X has no rows")
    if cells.ndim != 2:
        raise ValueError(
            f"{ROWS_WANTED}, in rows of equal length, but its shape is {cells.shape}. "
            "Write one sample as [[a, b, c]], and one feature as [[a], [b], [c]]."
        )
    if cells.shape[1] == 0:
        raise ValueError("X has no features")
    columns = names or range(cells.shape[1])
    if cells.dtype.kind in NUMERIC_KINDS:
        features = cells.astype(float, copy=False)
    else:
        features = np.array([_floats(cells[:, j], name) for j, name in enumerate(columns)]).T
    if np.isinf(features).any():
        row, column = np.argwhere(np.isinf(features))[0]
        raise ValueError(
            f"feature {columns[column]!r} is infinite in row {row}; "
            "use NaN for a missing measurement"
        )
    return features, names


def match_columns(features: Floats, names: list[Any], expected: list[Any]) -> Floats:
    """Put named columns in the order that they had in training."""
    if names == expected:
        return features
    position = {name: j for j, name in enumerate(names)}
    if position.keys() != set(expected):
        raise ValueError(
            "X must have the features that it had in training; "
            f"missing: {[name for name in expected if name not in names]}, "
            f"unexpected: {[name for name in names if name not in expected]}"
        )
    if not len(position) == len(names) == len(expected):
        raise ValueError(f"features with duplicate names cannot be matched by name: {names}")
    return features[:, [position[name] for name in expected]]


def is_missing(value: Any) -> bool:
    """Is this None, NaN, or the like from pandas?"""
    try:
        return value is None or value is np.ma.masked or bool(value != value)
    except TypeError:  # pandas.NA is neither equal nor unequal to itself.
        return True


def _cells_and_names(table: Any) -> tuple[np.ndarray[Any, Any], list[Any] | None]:
    if hasattr(table, "toarray"):
        raise TypeError("X is a sparse matrix; pass X.toarray()")
    if isinstance(table, str | Mapping) or not isinstance(table, Iterable):
        raise TypeError(f"{ROWS_WANTED}, as in a list, array or DataFrame: {reprlib.repr(table)}")
    if isinstance(table, np.ma.MaskedArray):  # np.asarray would uncover the masked values.
        return np.where(table.mask, np.array(None), table.data), None
    if hasattr(table, "__array__"):
        return np.asarray(table), list(table.columns) if hasattr(table, "columns") else None
    rows = list(table)
    if rows and all(hasattr(row, "keys") for row in rows):  # Dicts, or pandas Series.
        names = list(dict.fromkeys(name for row in rows for name in dict(row)))
        return _stack([[row.get(name) for name in names] for row in rows]), names
    return _stack(rows), None


def _stack(rows: Sequence[Any]) -> np.ndarray[Any, Any]:
    try:
        cells = np.array(rows)
    except ValueError:
        raise ValueError(f"{ROWS_WANTED}, but its rows differ in length") from None
    # One string makes numpy turn every cell into a string, which would hide the culprit.
    return cells if cells.dtype.kind in NUMERIC_KINDS else np.array(rows, dtype=object)


def _floats(column: np.ndarray[Any, Any], name: Any) -> Floats:
    """Convert a column of arbitrary objects. Text is refused even if it looks like a number."""
    if set(map(type, column)) <= {float, int, bool}:
        try:
            return column.astype(float)
        except OverflowError:
            raise ValueError(f"feature {name!r} has a value too large for a float") from None
    return np.array([_float(value, name, row) for row, value in enumerate(column)])


def _float(value: Any, name: Any, row: int) -> float:
    if isinstance(value, float):
        return value
    if isinstance(value, str | bytes):
        raise ValueError(
            f"feature {name!r} has the text {str(value)!r} in row {row}; "
            "convert the column to numbers (pandas.to_numeric does it) or leave it out"
        )
    if is_missing(value):
        return np.nan
    is_decimal = isinstance(value, Number) and not isinstance(value, Complex)
    if isinstance(value, np.timedelta64) or not (is_decimal or isinstance(value, Real | np.bool_)):
        raise ValueError(f"feature {name!r} has {value!r} in row {row}, which is not a real number")
    return float(value)
