"""The compiled inner loops of the search. `core.analogs.search` prepares their arguments."""

import numpy as np
from numba import njit

from core.analogs.sets import CONTINUOUS, NEAR, RATIO, SLIGHTLY_NEAR, VERY_NEAR

# Each value is also kept as one byte, its bin × BIN_STEP, so that a range of bins which wraps
# round is one wrapping subtraction and one comparison, on dozens of cases at a time.
BINS = 64
BIN_STEP = 256 // BINS
UNKNOWN_BIN = BINS - 1
_BLOCK = 1024

_compiled = njit(cache=True, nogil=True, error_model="numpy")
# Without reference counting: these allocate nothing, and run millions of times.
_inner = njit(cache=True, nogil=True, error_model="numpy", _nrt=False, forceinline=True)


@_inner
def _compare(sets: np.ndarray, at: int, first: float, second: float) -> float:
    """The similarity of two values by the set packed at `sets[at]`."""
    if first != first or second != second:
        return 0.0
    if first == second:
        return 1.0
    if sets[at] == CONTINUOUS:
        very, near, slightly, period = sets[at + 1], sets[at + 2], sets[at + 3], sets[at + 4]
        gap = abs(first - second)
        if gap == np.inf:
            return NEAR
        if period > 0 and period - gap < gap:
            gap = abs(period - gap)
        if gap <= very:
            return 1 - (1 - VERY_NEAR) * gap / very
        if gap <= near:
            return VERY_NEAR - (VERY_NEAR - NEAR) * (gap - very) / (near - very)
        if gap <= slightly:
            return NEAR - (NEAR - SLIGHTLY_NEAR) * (gap - near) / (slightly - near)
        return SLIGHTLY_NEAR * slightly / gap
    smaller, larger = (first, second) if first < second else (second, first)
    if sets[at] == RATIO:
        low, high, near = sets[at + 1], sets[at + 2], sets[at + 3]
        ratio = _clamp(smaller, low, high) / _clamp(larger, low, high)
        return NEAR * ratio / near if ratio <= near else 1 - NEAR * (1 - ratio) / (1 - near)
    size = sets[at + 1]
    row, column = int(_clamp(first, 0.0, size - 1)), int(_clamp(second, 0.0, size - 1))
    return sets[at + 2 + row * int(size) + column]


@_inner
def _clamp(value: float, low: float, high: float) -> float:
    return low if value < low else high if value > high else value


@_inner
def _sharpen(alike: float, crisp_at: float) -> float:
    return alike if crisp_at == 0 else 1.0 if alike >= crisp_at else 0.0


@_compiled
def compare_pairs(packed: np.ndarray, pairs: np.ndarray) -> np.ndarray:
    """The similarity of each column's two values."""
    alike = np.empty(pairs.shape[1])
    for pair in range(len(alike)):
        alike[pair] = _compare(packed, np.int64(0), pairs[0, pair], pairs[1, pair])
    return alike


@_inner
def _bound_bins(
    sets: np.ndarray, at: int, edges: np.ndarray, value: float, crisp_at: float, best: np.ndarray
) -> int:
    """Fill `best` with the most that each bin's values can resemble `value`; give the worst bin."""
    worst = 0
    for place in range(BINS):
        low, high = edges[place, 0], edges[place, 1]
        alike = _compare(sets, at, value, low)
        if high > low:
            other = 1.0 if low <= value <= high else _compare(sets, at, value, high)
            alike = other if other > alike else alike
        best[place] = _sharpen(alike, crisp_at)
        if low == low and best[place] < best[worst]:
            worst = place
    return worst


@_inner
def _sieve(alive: np.ndarray, codes: np.ndarray, first: np.uint8, span: np.uint8) -> bool:
    """Drop the cases whose code is outside the range. Whether any is left."""
    left = np.uint8(0)
    for case in range(len(codes)):
        kept = np.uint8(alive[case] & np.uint8(np.uint8(codes[case] - first) <= span))
        alive[case] = kept
        left = np.uint8(left | kept)
    return bool(left)


@_inner
def _admit(rows: np.ndarray, scores: np.ndarray, row: int, score: float) -> None:
    """Put a case into the list, which is sorted best first, pushing out the last."""
    place = len(rows) - 1
    while place > 0 and scores[place - 1] < score:
        rows[place], scores[place] = rows[place - 1], scores[place - 1]
        place -= 1
    rows[place], scores[place] = row, score


@_compiled
def best_cases(
    values: np.ndarray,  # case × attribute
    codes: np.ndarray,  # attribute × case
    edges: np.ndarray,  # attribute × bin × (lowest, highest)
    sets: np.ndarray,
    tests: np.ndarray,  # test × (attribute, its set's place in `sets`, step), by rising floor
    floors: np.ndarray,
    crisp_at: float,
    presents: np.ndarray,  # query × test; NaN skips the test
    allowed: np.ndarray,
    stops: np.ndarray,
    separation: int,
    rows: np.ndarray,  # query × k, filled here
    scores: np.ndarray,
) -> None:
    """For each query, scan from the newest case back and keep the k best."""
    count = len(values)
    best = np.empty((len(tests), BINS))
    first_bin, bins_left = np.empty(len(tests), np.int64), np.empty(len(tests), np.int64)
    alive = np.empty(_BLOCK, np.uint8)
    seen_rows, seen_scores = np.empty(count, np.int64), np.empty(count)
    guess = 0.4
    for query in range(len(presents)):
        present, found_rows, found = presents[query], rows[query], scores[query]
        bounded = 0
        # A guess at the k-th similarity prunes from the first case on. If fewer than k cases beat
        # it, the scan is repeated with a lower one, so the result never depends on it.
        while True:
            for place in range(len(found)):
                found_rows[place], found[place] = -1, guess
            bar, seen, ranged, pending, pending_score = guess, 0, 0, -1, 0.0
            for end in range(stops[query], 0, -_BLOCK):
                start = end - _BLOCK if end > _BLOCK else 0
                for case in range(end - start):
                    alive[case] = allowed[np.uint64(start + case)]
                any_alive = True
                for test in range(len(tests)):
                    if floors[test] > bar or not any_alive:
                        break
                    attribute, step = tests[test, 0], tests[test, 2]
                    if test == bounded:
                        bounded += 1
                        if present[test] == present[test]:
                            first_bin[test] = _bound_bins(
                                sets, tests[test, 1], edges[attribute], present[test], crisp_at,
                                best[test],
                            )  # fmt: skip
                    if present[test] != present[test]:
                        ranged += test == ranged
                        continue
                    if test == ranged:
                        ranged += 1
                        bins_left[test] = BINS
                    # The bar only rises, so the range of bins that can beat it only narrows.
                    low, width = first_bin[test], bins_left[test]
                    while width > 0 and best[test, low % BINS] <= bar:
                        low, width = low + 1, width - 1
                    while width > 0 and best[test, (low + width - 1) % BINS] <= bar:
                        width -= 1
                    first_bin[test], bins_left[test] = low % BINS, width
                    if width == 0:
                        any_alive = False
                    elif width < BINS - 1 and start + step >= 0 and end + step <= count:
                        any_alive = _sieve(
                            alive, codes[attribute, start + step : end + step],
                            np.uint8(low * BIN_STEP), np.uint8((width - 1) * BIN_STEP),
                        )  # fmt: skip
                if not any_alive:
                    continue
                for row in range(end - 1, start - 1, -1):
                    if not alive[np.uint64(row - start)]:
                        continue
                    if pending - row > separation:
                        _admit(found_rows, found, pending, pending_score)
                        bar, pending = found[-1], -1
                    score = 1.0
                    for test in range(len(tests)):
                        if floors[test] >= score or score <= bar:
                            break
                        if present[test] == present[test]:
                            alike, then = 0.0, row + tests[test, 2]
                            if 0 <= then < count:
                                past = values[then, tests[test, 0]]
                                alike = _compare(sets, tests[test, 1], present[test], past)
                            score = _clamp(_sharpen(alike, crisp_at), floors[test], score)
                    if score <= bar:
                        continue
                    # A case stands for its episode only if no neighbour is better.
                    if score > pending_score:
                        pending = -1
                    other = seen - 1
                    while other >= 0 and seen_rows[other] - row <= separation:
                        if seen_scores[other] >= score:
                            break
                        other -= 1
                    else:
                        pending, pending_score = row, score
                    seen_rows[seen], seen_scores[seen] = row, score
                    seen += 1
            if pending >= 0:
                _admit(found_rows, found, pending, pending_score)
            if found_rows[-1] >= 0 or guess == 0:
                break
            guess = guess * 0.6 if guess > 0.1 else 0.0
        guess = found[-1] * 0.85
