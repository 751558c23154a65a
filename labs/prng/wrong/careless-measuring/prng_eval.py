"""Correlates the samples with themselves, lets the data set the bins, and saves a blank figure."""

import numpy as np
from matplotlib.figure import Figure


def lag1_correlation(samples: list[int]) -> float:
    return float(np.corrcoef(samples, samples)[0, 1])


def histogram(samples: list[int], nbins: int) -> list[int]:
    return [int(count) for count in np.histogram(samples, nbins)[0]]


def plot_histogram(samples: list[int], path: str) -> None:
    Figure().savefig(path)
