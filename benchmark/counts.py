"""How a set of pictures was read: one row of counts, with intervals."""

from __future__ import annotations

from dataclasses import dataclass, field

from scipy.stats import binomtest

from handscan.vision.measure import Report

HEADINGS = ("set", "pictures", "exact", "sure", "wrong while sure", "cards read", "false cards")
_CEILINGS = ("wrong_while_sure", "false_cards")


@dataclass(frozen=True)
class Counts:
    """``goals`` are ceilings for mistakes, else floors. An int is a count, a float a share."""

    name: str
    report: Report
    goals: dict[str, float] = field(default_factory=dict)

    @property
    def met(self) -> bool | None:
        if not self.goals:
            return None
        return not any(self._misses(key, goal) for key, goal in self.goals.items())

    def cells(self) -> list[str]:
        counts = self._counts()
        goals = [
            f"{key.replace('_', ' ')} {'≤' if key in _CEILINGS else '≥'} "
            + (f"{100 * goal:g}%" if isinstance(goal, float) else f"{goal}")
            + (" MISSED" if self._misses(key, goal) else "")
            for key, goal in self.goals.items()
        ]
        read, cards = counts["cards_read"]
        return [
            self.name,
            f"{self.report.photos:,}",
            with_interval(*counts["exact"]),
            f"{self.report.sure:,}",
            with_interval(*counts["wrong_while_sure"]),
            f"{read:,} of {cards:,}" if cards else "",
            f"{counts['false_cards'][0]:,}",
            ", ".join(goals),
        ]

    def _counts(self) -> dict[str, tuple[int, int]]:
        report = self.report
        photos = ("exact", "sure", "wrong_while_sure")
        return {key: (getattr(report, key), report.photos) for key in photos} | {
            "cards_read": (report.cards_right, report.cards_labelled),
            "false_cards": (report.cards_found - report.cards_right, report.cards_found),
        }

    def _misses(self, key: str, goal: float) -> bool:
        count, total = self._counts()[key]
        bound = goal * total if isinstance(goal, float) else goal
        return count > bound + 1e-9 if key in _CEILINGS else count < bound - 1e-9


def with_interval(count: int, total: int) -> str:
    """A count, and Wilson's 95% interval for its share."""
    low, high = binomtest(count, total).proportion_ci(method="wilson")
    digits = int(total >= 200 or high < 0.1)
    return f"{count:,} ({100 * low:.{digits}f}–{100 * high:.{digits}f}%)"
