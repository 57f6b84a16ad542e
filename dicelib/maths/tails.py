"""How far chance strays: the tails of the chi-square and binomial distributions, each summed from its terms."""

import math
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate

NEGLIGIBLE = 1e-15


def _poisson(k: float, mean: float) -> float:
    """mean^k e^-mean / k!, by logarithms so that nothing overflows. k may be a whole number and a half."""
    return math.exp(k * math.log(mean) - mean - math.lgamma(k + 1))


def chi_square_tail(score: float, df: int) -> float:
    """The chance of a chi-square of `score` or more, with `df` degrees of freedom.

    >>> round(chi_square_tail(4, 1), 4)
    0.0455
    """
    half = score / 2
    if half <= 0:
        return 1.0
    # Every two degrees of freedom add one term, starting from the tail for one degree or for none.
    pairs, odd = divmod(df, 2)
    terms = [_poisson(k + odd / 2, half) for k in range(pairs)]
    if odd:
        terms.append(math.erfc(math.sqrt(half)))
    return min(math.fsum(terms), 1.0)


def chi_square_critical(chance: float, df: int) -> float:
    """The score that chi-square reaches with just this chance.

    >>> round(chi_square_critical(0.05, 5), 2)
    11.07
    """
    low, high = 0.0, float(df)
    while chi_square_tail(high, df) > chance:
        high *= 2
    for _ in range(60):
        middle = (low + high) / 2
        if chi_square_tail(middle, df) > chance:
            low = middle
        else:
            high = middle
    return high


def noncentral_tail(score: float, df: int, shift: float) -> float:
    """The chance of a chi-square of `score` or more, when a bias raises its mean by `shift`.

    That is an ordinary chi-square with 2k more degrees of freedom, where k is Poisson with mean shift/2.
    """
    if not shift:
        return chi_square_tail(score, df)
    below, k = 0.0, 0
    while (short := 1 - chi_square_tail(score, df + 2 * k)) > NEGLIGIBLE * (df + score):
        below += _poisson(k, shift / 2) * short
        k += 1
    return 1 - below


def binomial(throws: int, chance: Fraction) -> list[Fraction]:
    """The chance of each number of hits, from none up."""
    return [math.comb(throws, k) * chance**k * (1 - chance) ** (throws - k) for k in range(throws + 1)]


def critical_tails(chances: list[Fraction], below: Fraction, above: Fraction) -> tuple[range, range]:
    """The longest lower and upper tails whose chances are at most `below` and `above`."""
    low = sum(tail <= below for tail in accumulate(chances))
    high = sum(tail <= above for tail in accumulate(reversed(chances)))
    return range(low), range(len(chances) - high, len(chances))


@lru_cache(maxsize=4096)
def binomial_band(throws: int, chance: float) -> tuple[int, int]:
    """The first counts at which the binomial chances add up to 2.5% and to 97.5%.

    >>> binomial_band(100, 0.5)
    (40, 60)
    """
    import numpy as np

    if chance <= 0:
        return 0, 0
    if chance >= 1:
        return throws, throws
    mean = throws * chance
    reach = 7 * math.sqrt(mean * (1 - chance)) + 15  # counts further from the mean are too rare to matter
    first, last = max(0, int(mean - reach)), min(throws, int(mean + reach))
    counts = np.arange(first, last, dtype=float)
    # The chance of each count is that of the one before, times this ratio.
    log_ratios = np.log((throws - counts) / (counts + 1)) + math.log(chance / (1 - chance))
    log_weights = np.concatenate(([0.0], log_ratios.cumsum()))
    so_far = np.exp(log_weights - log_weights.max()).cumsum()
    low, high = so_far.searchsorted([0.025 * so_far[-1], 0.975 * so_far[-1]])
    return first + int(low), first + int(high)
