"""Numbers as people write them: with a decimal point or comma, and with grouped thousands."""

import numpy as np
import pandas as pd

from core.errors import BreezecastError

_PLAIN = r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?|[-+]?(?i:inf|infinity)"


def _grouped(mark: str) -> str:
    return rf"[-+]?[1-9][0-9]{{0,2}}([{mark}][0-9]{{3}})+"


def decimal_marks(texts: pd.Series) -> str:
    """Which of `.` and `,` some of `texts` use in a way that can only be a decimal mark."""
    return "".join(
        mark
        for mark, other in (".,", ",.")
        if (
            texts.str.fullmatch(rf"[-+]?[0-9{other}]*[{mark}][0-9]+([eE][-+]?[0-9]+)?")
            & ~texts.str.fullmatch(_grouped(mark))
        ).any()
    )


def parse_numbers(texts: pd.Series, marks: str = "") -> pd.Series:
    """`texts` as floats, NaN where one is no number.

    1,013 is read by the decimal mark of the other `texts`, else by the `marks` seen around them.
    """
    if texts.str.contains(r"[^\x00-\x7f]").any():
        texts = texts.str.normalize("NFKC").str.replace("−", "-")
    texts = texts.str.replace(r"^'|(\d)[ '](\d{3})\b", r"\1\2", regex=True)
    if "," in marks or texts.str.contains(",", regex=False).any():
        marks = decimal_marks(texts) or marks
        unsure = texts[texts.str.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}")]
        if len(marks) != 1 and len(unsure):
            raise BreezecastError(
                f"In {unsure.iloc[0]}, the comma may mark decimals or thousands. "
                "Save the file without thousands separators and with a decimal point."
            )
        for group, decimal in (".,", ",."):
            grouped = texts.str.fullmatch(rf"{_grouped(group)}[{decimal}]\d+")
            if marks == decimal:
                grouped |= texts.str.fullmatch(_grouped(group))
            texts = texts.mask(grouped, texts.str.replace(group, "", regex=False))
        texts = texts.str.replace(",", ".", regex=False)
    values = texts.where(texts.str.fullmatch(_PLAIN)).astype("float64[pyarrow]")
    return pd.Series(values.to_numpy(float, na_value=np.nan), texts.index, name=texts.name)
