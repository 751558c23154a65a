"""Measurements of a generator. See part 2 of README.md; check them with `make pyeval`."""


def lag1_correlation(samples: list[int]) -> float:
    """Return the correlation, from -1 to 1, between each sample and the next."""
    # TODO: pair each sample with its successor and apply the formula in README.md.
    raise NotImplementedError("lag1_correlation is not written yet")


def histogram(samples: list[int], nbins: int) -> list[int]:
    """Return how many samples fall in each of `nbins` equal bins that cover 0 to 255."""
    # TODO: the bins are the same whatever the smallest and largest samples are.
    raise NotImplementedError("histogram is not written yet")


def plot_histogram(samples: list[int], path: str) -> None:
    """Draw the 16-bin histogram of `samples` and save it as the PNG file `path`."""
    # TODO: import matplotlib.pyplot, draw a bar for each bin, label the axes, and call savefig.
    raise NotImplementedError("plot_histogram is not written yet")
