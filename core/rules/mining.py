"""Rules and total support for a target column. Rows and columns count from 0."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core import progress
from core.errors import BreezecastError
from core.rules.ruleset import Rules

MOST_RULES = 5_000_000
MOST_SECONDS = 120.0


class SearchLimitError(BreezecastError):
    """A search went past its limit of rules or time. No part of its result is given."""


@dataclass(frozen=True, eq=False)
class Totals:
    """What the rules add up to, one row for each minimum support."""

    by_column: np.ndarray
    rule_counts: np.ndarray


def _search(table, target, supports, basis, remove, removable, keep):
    from core.rules import kernel

    table = np.ascontiguousarray(table, bool)
    target = np.ascontiguousarray(target, bool)
    removable = (
        np.zeros_like(target)
        if removable is None or not remove
        else np.ascontiguousarray(removable, bool)
    )
    columns = table.shape[1]
    p = np.count_nonzero(target)
    n = len(target) - p
    wp, wn, wc = (p + 63) // 64, (n + 63) // 64, (columns + 63) // 64
    deepest = min(columns, n) + 2
    z = lambda *shape: np.zeros(shape, np.int64)
    fixed = (
        z(columns, wp),
        z(columns, wn),
        z(columns, wn),
        z(n, wc),
        z(wn),
        z(deepest, wp),
        z(deepest, wn),
    )
    kernel.prepare(table, target, removable, basis == "d", *fixed)
    stack = z(deepest, wn), z(deepest, wc), z(deepest, wc), z(deepest)
    totals = Totals(np.zeros((len(supports), columns)), z(len(supports)))
    out = np.empty((4096 * keep, deepest + 3), np.int32)
    depth, parts, deadline = -1, [], time.thread_time() + MOST_SECONDS
    while True:
        depth, used = kernel.search(
            *fixed,
            *stack,
            np.array(supports, np.int64),
            remove,
            totals.by_column,
            totals.rule_counts,
            out,
            depth,
        )
        if keep:
            found = out[:used]
            longest = found[:, 2].max(initial=1)
            premises = np.where(
                np.arange(longest) < found[:, 2:3], found[:, 3 : 3 + longest], columns
            )
            parts.append(
                Rules(
                    np.sort(premises).astype(np.min_scalar_type(columns)),
                    found[:, 0].copy(),
                    found[:, 1].copy(),
                    columns,
                )
            )
            if totals.rule_counts[0] > MOST_RULES:
                raise SearchLimitError(
                    f"There are more than {MOST_RULES:,} rules. Raise the minimum support."
                )
        if depth < 0:
            return totals, parts
        if time.thread_time() > deadline:
            raise SearchLimitError(
                f"The search for rules passed {MOST_SECONDS:g} seconds. Raise the minimum support."
            )
        progress.report("Searching for rules")


def total_support(
    table: np.ndarray,
    target: np.ndarray,
    supports: Sequence[int],
    *,
    basis: str = "d",
    remove: int = 0,
    removable: np.ndarray | None = None,
) -> Totals:
    """Each column's total support at each minimum support, from one search that holds no rules."""
    return _search(table, target, supports, basis, remove, removable, False)[0]


def find_rules(
    table: np.ndarray,
    target: np.ndarray,
    min_support: int,
    *,
    basis: str = "d",
    remove: int = 0,
    removable: np.ndarray | None = None,
) -> Rules:
    """Every rule for `target`."""
    return Rules.concatenate(
        _search(table, target, [min_support], basis, remove, removable, True)[1]
    )


def relevance(for_target: np.ndarray, against_target: np.ndarray) -> np.ndarray:
    """Total support for the target over one more than that for its complement."""
    return for_target / (against_target + 1)
