"""Measurements of a generator. See part 2 of README.md; check them with `make pyeval`."""

import numpy as np
from matplotlib.figure import Figure


def lag1_correlation(samples: list[int]) -> float:
    """Return the correlation, from -1 to 1, between each sample and the next."""
    return float(np.corrcoef(samples[:-1], samples[1:])[0, 1])


def histogram(samples: list[int], nbins: int) -> list[int]:
    """Return how many samples fall in each of `nbins` equal bins that cover 0 to 255."""
    counts, _ = np.histogram(samples, bins=nbins, range=(0, 256))
    return [int(count) for count in counts]


def plot_histogram(samples: list[int], path: str) -> None:
    """Draw the 16-bin histogram of `samples` and save it as the PNG file `path`."""
    figure = Figure()
    axes = figure.subplots()
    axes.bar(range(0, 256, 16), histogram(samples, 16), width=16, align="edge", edgecolor="white")
    axes.axhline(len(samples) / 16, color="black", linestyle="--")
    axes.set(xlabel="Sample value", ylabel="Count", title="LFSR samples (dashed: ideal)")
    figure.savefig(path)
