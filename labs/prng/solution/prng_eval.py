"""Measurements of a generator. See part 2 of README.md; check them with `make pyeval`."""

# BEGIN SOLUTION
import numpy as np
from matplotlib.figure import Figure
# STUB: # TODO: import what you need, such as numpy and matplotlib.pyplot.
# END SOLUTION


def lag1_correlation(samples: list[int]) -> float:
    """Return the correlation, from -1 to 1, between each sample and the next."""
    # BEGIN SOLUTION
    return float(np.corrcoef(samples[:-1], samples[1:])[0, 1])
    # STUB: # TODO: pair each sample with its successor and apply the formula in README.md.
    # STUB: raise NotImplementedError("lag1_correlation is not written yet")
    # END SOLUTION


def histogram(samples: list[int], nbins: int) -> list[int]:
    """Return how many samples fall in each of `nbins` equal bins that cover 0 to 255."""
    # BEGIN SOLUTION
    counts, _ = np.histogram(samples, bins=nbins, range=(0, 256))
    return [int(count) for count in counts]
    # STUB: # TODO: the bins are the same whatever the smallest and largest samples are.
    # STUB: raise NotImplementedError("histogram is not written yet")
    # END SOLUTION


def plot_histogram(samples: list[int], path: str) -> None:
    """Draw the 16-bin histogram of `samples` and save it as the PNG file `path`."""
    # BEGIN SOLUTION
    figure = Figure()
    axes = figure.subplots()
    axes.bar(range(0, 256, 16), histogram(samples, 16), width=16, align="edge", edgecolor="white")
    axes.axhline(len(samples) / 16, color="black", linestyle="--")
    axes.set(xlabel="Sample value", ylabel="Count", title="LFSR samples (dashed: ideal)")
    figure.savefig(path)
    # STUB: # TODO: draw a bar for each bin, label the axes, and call savefig.
    # STUB: raise NotImplementedError("plot_histogram is not written yet")
    # END SOLUTION
