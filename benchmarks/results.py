"""Results, printed as the rows of a Markdown table."""

from dataclasses import dataclass

HEADER = "| Work | Measured | Result | Target | Met |\n|---|---|---|---|---|"


@dataclass(frozen=True)
class Result:
    work: str
    measured: str
    result: str
    target: str
    met: bool

    def __str__(self) -> str:
        cells = [self.work, self.measured, self.result, self.target, "yes" if self.met else "NO"]
        return f"| {' | '.join(cells)} |"


def duration(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 0.9995 else f"{seconds * 1000:.3g} ms"


def faster(work: str, ours: float, peer: str, theirs: float, target: float) -> Result:
    measured = f"{duration(ours)}; {peer} {duration(theirs)}"
    ratio = theirs / ours
    return Result(work, measured, f"{ratio:.1f}× as fast", f"at least {target}×", ratio >= target)


def as_long(work: str, ours: float, peer: str, theirs: float, target: float) -> Result:
    measured = f"{duration(ours)}; {peer} {duration(theirs)}"
    ratio = ours / theirs
    return Result(work, measured, f"{ratio:.2f}× as long", f"at most {target}×", ratio <= target)
