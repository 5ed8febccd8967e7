"""Prints the figures, a row at a time since a section can take a minute."""

import textwrap

from timing import Figure

ROW = "{:<44} {:>9} {:>6}  {:<24} {:>9} {:>6} {:>7} {:>5}  {}"


def heading(title: str, method: str) -> None:
    print(f"\n== {title}\n{textwrap.fill(' '.join(method.split()), 116)}\n")
    print(ROW.format("Work", "ms", "MB", "Against", "ms", "MB", "Ratio", "Runs", "").rstrip(), flush=True)


def _cells(figure: Figure) -> tuple[str, str]:
    milliseconds = 1000 * figure.seconds
    return f"{milliseconds:,.{1 if milliseconds < 100 else 0}f}", f"{figure.megabytes:,.0f}"


def row(work: str, ours: Figure, against: str = "", theirs: Figure | None = None, note: str | None = None) -> None:
    """The note defaults to what the two jobs said of their results."""
    if theirs is None:
        rest = ["", "", "", str(ours.runs)]
    else:
        # Weka's clock counts hundredths of a second.
        ratio = f"{theirs.seconds / ours.seconds:,.2f}" if theirs.seconds > 0 else ""
        rest = [*_cells(theirs), ratio, f"{ours.runs}/{theirs.runs}"]
    if note is None:
        note = " / ".join(figure.result for figure in (ours, theirs) if figure and figure.result)
    print(ROW.format(work, *_cells(ours), against, *rest, note).rstrip(), flush=True)
