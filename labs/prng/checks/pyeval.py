"""Scores the student's measurements on data with known answers and, apart, their generator.

Students can read this file, so it judges the generator by other statistics than those they write.
"""

import importlib.util
import os
import statistics
from pathlib import Path

from makegrade import Checks, student
from stream import (LEVELS, NSAMP, VECTORS, describe, is_number, plain, read_samples, require,
                    whole_numbers, why_stuck)

PICTURE = "results/prng_hist.png"
NBINS = 16

# For 1000 random samples these are 3.2 standard errors, and a one-in-500 chance.
LARGEST_CORRELATION = 0.1
LARGEST_GAP = 0.06

KNOWN_CORRELATIONS = {
    "[0, 2, 4, 3]": ([0, 2, 4, 3], 0.5),
    "[10, 20, 30, 40, 50]": ([10, 20, 30, 40, 50], 1.0),
    "[7, 250] * 20": ([7, 250] * 20, -1.0),
    "([40] * 5 + [200] * 5) * 200": (([40] * 5 + [200] * 5) * 200, 0.6008),
}
KNOWN_HISTOGRAMS = {
    "[0, 63, 64, 255], 4": ([0, 63, 64, 255], [2, 1, 0, 1]),
    "[100, 101, 130], 8": ([100, 101, 130], [0, 0, 0, 2, 1, 0, 0, 0]),
    "list(range(200)) * 3, 16": (list(range(200)) * 3, [48] * 12 + [24, 0, 0, 0]),
}

measurements = student("prng_eval")


# Student code gets copies, since what it does to an argument is done to ours.
def their_correlation(samples: list[int]) -> float:
    r = plain(measurements.lag1_correlation(list(samples)))
    require(is_number(r), f"lag1_correlation must return one number, but returned {describe(r)}")
    return float(r)


def their_histogram(samples: list[int], nbins: int) -> list[int]:
    counts = whole_numbers(measurements.histogram(list(samples), nbins), "histogram")
    require(len(counts) == nbins, f"histogram returned {len(counts)} counts for {nbins} bins")
    return counts


def their_picture(samples: list[int], path: str) -> bytes:
    measurements.plot_histogram(list(samples), path)
    file = Path("work", path)
    require(file.is_file(), f"plot_histogram(samples, {path!r}) did not save a file at that path")
    png = file.read_bytes()
    require(png.startswith(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR") and png.endswith(b"IEND\xaeB`\x82"),
            f"{path} is not a PNG picture")
    return png


def check_correlation() -> None:
    for text, (samples, expected) in KNOWN_CORRELATIONS.items():
        r = their_correlation(samples)
        require(abs(r - expected) < 0.005,
                f"lag1_correlation({text}) returned {r:.3f} but should return {expected:.3f}")


def check_histogram() -> None:
    for text, (samples, expected) in KNOWN_HISTOGRAMS.items():
        counts = their_histogram(samples, len(expected))
        require(counts == expected,
                f"histogram({text}) returned {counts} but should return {expected}")


def check_picture(samples: list[int]) -> None:
    require(bool(samples), "there are no samples to draw. Finish make pysim first.")
    picture = their_picture(samples, PICTURE)
    other_value = (samples[0] + LEVELS // 2) % LEVELS
    require(their_picture([other_value] * len(samples), "results/other.png") != picture,
            "the picture is the same whatever the samples are. Is it blank?")


def require_a_stream(samples: list[int]) -> None:
    """A stuck stream has no correlation, and a short one cannot show whether it has."""
    require(len(samples) >= NSAMP // 2 and not why_stuck(samples),
            "your generator's stream is short or stuck. Finish make pysim first.")


def check_uncorrelated(samples: list[int]) -> None:
    require_a_stream(samples)
    their_correlation(samples)
    # Von Neumann's ratio: in a long stream, small jumps between samples mean a high correlation.
    jumps = statistics.fmean((after - before) ** 2 for before, after in zip(samples, samples[1:]))
    r = 1 - jumps / (2 * statistics.pvariance(samples))
    require(abs(r) <= LARGEST_CORRELATION,
            f"lag-1 r is about {r:.2f}. Does your model take eight steps for each sample?")


def check_flat(samples: list[int]) -> None:
    require_a_stream(samples)
    require(all(0 <= sample < LEVELS for sample in samples),
            f"some samples are outside 0 to {LEVELS - 1}. Finish make pysim first.")
    their_histogram(samples, NBINS)
    # Kolmogorov's distance: in a flat stream, a sample's rank says what its value is.
    gap = max(abs((sample + 0.5) / LEVELS - (rank + 0.5) / len(samples))
              for rank, sample in enumerate(sorted(samples)))
    require(gap <= LARGEST_GAP, f"the samples are up to {gap:.0%} from flat; see {PICTURE}")


def require_libraries() -> None:
    """Stop the build, rather than let the student's import fail and score zero."""
    for name in ("numpy", "matplotlib"):
        if not importlib.util.find_spec(name):
            raise ImportError(f"this lab needs {name}; README.md says how to install it")


def main() -> None:
    require_libraries()
    os.environ["MPLBACKEND"] = "Agg"  # Or a stray plt.show() would wait for a window to close.
    samples = read_samples(Path("given", VECTORS))
    checks = Checks()
    with checks.attempt(2, "lag1_correlation measures rightly"):
        check_correlation()
    with checks.attempt(2, "histogram counts rightly"):
        check_histogram()
    with checks.attempt(2, f"plot_histogram draws {PICTURE}"):
        check_picture(samples)
    with checks.attempt(3, "Successive samples are uncorrelated"):
        check_uncorrelated(samples)
    with checks.attempt(1, "The histogram is flat"):
        check_flat(samples)


main()
