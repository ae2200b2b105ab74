"""The compiled search for minimal transversals."""

from typing import Any

import numpy as np
from numba import njit, types
from numba.extending import intrinsic


@intrinsic
def popcount(_: Any, word: Any) -> Any:
    return types.int64(types.int64), lambda _c, builder, _s, args: builder.ctpop(args[0])


@intrinsic
def lowest(_: Any, word: Any) -> Any:
    def emit(context: Any, builder: Any, _s: Any, args: Any) -> Any:
        return builder.cttz(args[0], context.get_constant(types.boolean, False))

    return types.int64(types.int64), emit


@njit(cache=True, nogil=True)
def prepare(table, target, removable, d_basis, has_pos, has_neg, own, lacks, firm, pos, unc):
    rows, columns = table.shape
    p = n = 0
    for r in range(rows):
        if target[r]:
            for c in range(columns):
                has_pos[c, p >> 6] |= np.int64(table[r, c]) << (p & 63)
            pos[0, p >> 6] |= 1 << (p & 63)
            p += 1
        else:
            for c in range(columns):
                has_neg[c, n >> 6] |= np.int64(table[r, c]) << (n & 63)
                lacks[n, c >> 6] |= np.int64(not table[r, c]) << (c & 63)
            unc[0, n >> 6] |= 1 << (n & 63)
            firm[n >> 6] |= np.int64(not removable[r]) << (n & 63)
            n += 1
    for a in range(columns):
        for w in range(own.shape[1]):
            own[a, w] = ~has_neg[a, w]
        if d_basis:
            for b in range(columns):
                extra = differ = 0
                for w in range(has_pos.shape[1]):
                    extra |= has_pos[a, w] & ~has_pos[b, w]
                    differ |= has_pos[a, w] ^ has_pos[b, w]
                for w in range(has_neg.shape[1]):
                    extra |= has_neg[a, w] & ~has_neg[b, w]
                    differ |= has_neg[a, w] ^ has_neg[b, w]
                if differ and not extra:
                    for w in range(own.shape[1]):
                        own[a, w] &= has_neg[b, w]


@njit(cache=True, nogil=True)
def search(
    has_pos,
    has_neg,
    own,
    lacks,
    firm,
    pos,
    unc,
    once,
    cand,
    branch,
    member,
    supports,
    remove,
    totals,
    counts,
    out,
    depth,
):
    wp, wn, wc = has_pos.shape[1], has_neg.shape[1], lacks.shape[1]
    columns = len(has_pos)
    least = supports.min()
    used = 0
    fresh = depth < 0
    if fresh:
        depth = 0
        for c in range(columns):
            cand[0, c >> 6] |= 1 << (c & 63)
    steps = 0
    while True:
        steps += wp + wn
        if fresh:
            fresh = False
            for w in range(wc):
                left = cand[depth, w]
                keep = 0
                while left:
                    b = lowest(left)
                    left &= left - 1
                    s = 0
                    for v in range(wp):
                        s += popcount(pos[depth, v] & has_pos[w * 64 + b, v])
                    keep |= np.int64(s >= least) << b
                cand[depth, w] = keep
            best, best_row = columns + 1, -1
            for v in range(wn):
                left = unc[depth, v] & firm[v]
                while left:
                    r = v * 64 + lowest(left)
                    left &= left - 1
                    s = 0
                    for w in range(wc):
                        s += popcount(lacks[r, w] & cand[depth, w])
                    if s < best:
                        best, best_row = s, r
            for w in range(wc):
                branch[depth, w] = cand[depth, w] & (lacks[best_row, w] if best_row >= 0 else -1)
        if steps > 400000 or (used and used == len(out)):
            break
        c = -1
        for w in range(wc):
            if branch[depth, w]:
                b = lowest(branch[depth, w])
                branch[depth, w] ^= 1 << b
                cand[depth, w] ^= 1 << b
                c = w * 64 + b
                break
        if c < 0:
            depth -= 1
            if depth < 0:
                break
            continue
        member[depth] = c
        failures = hard = covered = mine = 0
        for v in range(wn):
            u = unc[depth, v] & has_neg[c, v]
            unc[depth + 1, v] = u
            covered |= unc[depth, v] ^ u
            mine |= unc[depth, v] & own[c, v]
            once[depth + 1, v] = (once[depth, v] & has_neg[c, v]) | (unc[depth, v] & own[c, v])
            failures += popcount(u)
            hard |= u & firm[v]
        ok = (mine if depth else covered) != 0
        for m in range(depth):
            crit = 0
            for v in range(wn):
                crit |= once[depth + 1, v] & ~has_neg[member[m], v]
            if not crit:
                ok = False
                break
        if not ok:
            continue
        support = 0
        for v in range(wp):
            pos[depth + 1, v] = pos[depth, v] & has_pos[c, v]
            support += popcount(pos[depth + 1, v])
        size = depth + 1
        if not hard and failures <= remove:
            weight = support / size * support / (support + failures)
            for k in range(len(supports)):
                if support >= supports[k]:
                    counts[k] += 1
                    for m in range(size):
                        totals[k, member[m]] += weight
            if len(out):
                out[used, 0] = support
                out[used, 1] = failures
                out[used, 2] = size
                for m in range(size):
                    out[used, 3 + m] = member[m]
                used += 1
        if failures and mine:
            for w in range(wc):
                cand[depth + 1, w] = cand[depth, w]
            depth += 1
            fresh = True
    return depth, used
