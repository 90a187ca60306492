"""What is particular to pandas, polars and pyarrow. None of them is ever imported."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from cribscore._errors import CardsError


def is_from_a_frame(values: object) -> bool:
    """Whether this is a data frame, or one of its columns or cells."""
    return hasattr(values, "to_numpy") or _library(values) == "pyarrow"


def out_of_frame(values: Any) -> Any:
    """A frame, a column or a cell, as an array or as Python's own values, with none changed."""
    dtype = getattr(values, "dtype", None)
    if hasattr(dtype, "pyarrow_dtype"):  # pandas cannot convert all that it can hold
        return _out_of_arrow(getattr(values, "array", values).__arrow_array__())
    if _library(values) == "pyarrow":
        return _out_of_arrow(values)
    if _library(values) == "polars" and "Struct" in str(dtype):
        return values.to_list()  # to_numpy would drop the names of the fields
    return values.to_numpy()


def check_same_rows(**arguments: Any) -> None:
    """Refuse pandas arguments whose indexes differ, since rows are matched by position."""
    indexes = {name: getattr(values, "index", None) for name, values in arguments.items()}
    names = [name for name, index in indexes.items() if hasattr(index, "equals")]
    for name in names[1:]:
        if not arguments[name].index.equals(indexes[names[0]]):
            raise CardsError(
                f"{names[0]} and {name} have different indexes, so their rows may not belong "
                "together",
                cure="take both from one frame, or if the rows already match by position, pass "
                ".to_numpy()",
            )


def _library(values: object) -> str:
    return type(values).__module__.partition(".")[0]


def _out_of_arrow(values: Any) -> Any:
    if hasattr(values, "as_py"):
        return values.as_py()
    if hasattr(values, "columns"):
        columns = [_as_column(_out_of_arrow(column)) for column in values.columns]
        if len({column.dtype.kind for column in columns}) > 1:  # or one would change the others
            columns = [column.astype(object) for column in columns]
        return np.stack(columns, axis=1) if columns else []
    if not hasattr(values, "to_pylist"):
        return values
    if hasattr(values.type, "index_type"):
        chunks = [_decoded(chunk) for chunk in getattr(values, "chunks", [values])]
        return np.concatenate(chunks) if chunks else []
    if values.null_count or values.type.num_fields:
        return values.to_pylist()  # NumPy would turn integers beside a null into floats
    return np.asarray(values)


def _decoded(chunk: Any) -> NDArray[Any]:
    """A dictionary-encoded array's values.

    pyarrow cannot decode every type of text, and on the way to NumPy it would give a null some
    other row's value.
    """
    choices = _as_column(_out_of_arrow(chunk.dictionary))
    if chunk.indices.null_count:
        choices = _as_column([*choices.tolist(), None])
    decoded: NDArray[Any] = choices[np.asarray(chunk.indices.cast("int64").fill_null(-1))]
    return decoded


def _as_column(values: Any) -> NDArray[Any]:
    return np.fromiter(values, object) if isinstance(values, list) else np.asarray(values)
