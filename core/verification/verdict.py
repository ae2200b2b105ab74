"""One plain sentence on whether a method beats its baselines."""

from collections.abc import Mapping

import numpy as np

from core.verification.bootstrap import Estimate
from core.verification.scores import Contingency, Score, peirce

FEWEST_CASES = 60
FEWEST_OF_EACH_OUTCOME = 10


def _listed(names: list[str], joint: str) -> str:
    return f" {joint} ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def verdict(
    method: str,
    table: Contingency,
    differences: Mapping[str, Estimate],
    *,
    score: Score = peirce,
    cases: str = "days",
) -> str:
    """Say how `method`, with this table, stands against each baseline.

    `differences` holds, by the baseline's name, the method's score minus the baseline's. One is
    beaten only when that whole interval is on the method's side. Names are used as they are given.
    """
    total, events = sum(table), table.hits + table.misses
    if (
        total < FEWEST_CASES
        or min(events, total - events) < FEWEST_OF_EACH_OUTCOME
        or any(np.isnan(lead.low) for lead in differences.values())
    ):
        return (
            f"There are too few {cases} to tell whether {method} beats the baselines: "
            f"{events:,} with the event and {total - events:,} without."
        )
    above = [name for name, lead in differences.items() if lead.low > 0]
    below = [name for name, lead in differences.items() if lead.high < 0]
    beaten, better = (above, below) if score.higher_is_better else (below, above)
    level = [name for name in differences if name not in above + below]
    opening = f"On {total:,} held-out {cases}, {method} ({score.name} {score.of_table(table):.2f})"
    if len(beaten) == len(differences) > 1:
        return f"{opening} beats every baseline by more than chance would explain."
    findings = [f"beats {_listed(beaten, 'and')}"] if beaten else []
    findings += [f"does worse than {_listed(better, 'and')}"] if better else []
    if not level:
        return f"{opening} {' but '.join(findings)}."
    if not findings:
        return (
            f"{opening} cannot be told apart from {_listed(level, 'or')}: the gap could be chance."
        )
    unsure = f"it cannot be told apart from {_listed(level, 'or')}"
    return f"{opening} {' but '.join(findings)}; {unsure}."
