"""What a row reports, and how it is printed."""

from dataclasses import dataclass
from statistics import quantiles

LONGEST_WAIT = 0.1  # seconds, for a tap while the bot is busy with something else


@dataclass
class Figure:
    work: str
    figure: str
    baseline: str
    target: str
    met: bool
    detail: str = ""  # printed under the table

    def cells(self):
        return self.work, self.figure, self.baseline, self.target, "met" if self.met else "missed"


def ms(seconds):
    return f"{seconds * 1000:,.{2 if seconds < 0.01 else 0}f} ms"


def p99(samples):
    return quantiles(samples, n=100, method="inclusive")[-1]


def markdown(heading, rows):
    lines = [heading, ["---"] * len(heading), *rows]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
