import numpy as np
import pytest

from acamrit_tui.semstat.stats import measures

SIZES = [10_000, 100_000]


@pytest.mark.parametrize(
    ("counts", "ll", "difference", "bic", "log_ratio"),
    [  # from UCREL's effect-size spreadsheet
        ([1500, 15000], 0, 0, -11.608236, 0),
        ([340, 2500], 26.175758, 36, 14.567522, 0.443607),
        ([200, 2500], 9.827928, -20, -1.780307, -0.321928),
        ([7, 0], 33.570534, np.nan, 21.962298, 7.129283),
    ],
)
def test_measures_match_published_values(counts, ll, difference, bic, log_ratio):
    each = (
        measures.log_likelihood,
        measures.percent_difference,
        measures.bic,
        measures.log_ratio,
    )
    found = [float(measure(counts, SIZES)) for measure in each]
    assert found == pytest.approx([ll, difference, bic, log_ratio], abs=1e-6, nan_ok=True)


def test_chi_squared_gives_the_first_rows_of_the_papers_screen():
    counts = [[588, 561, 412], [61236, 50800, 42080]]
    assert measures.chi_squared(counts, [15606, 1367300]).round(1).tolist() == [17.4, 0.6, 9.6]


def test_log_likelihood_of_six_groups():
    found = measures.log_likelihood([10, 15, 34, 22, 1, 1], [1000, 100, 80, 70, 65, 40])
    assert found == pytest.approx(189.734122)


def test_clumping_widens_the_interval():
    plain, clumped = (measures.log_ratio_margin([50, 500], [c, c]) for c in (1, 4))
    assert clumped == pytest.approx(2 * plain)


@pytest.mark.parametrize("top", [1, 2, 5, 49])
@pytest.mark.parametrize("bottom", [1, 4.5, 22, 700, 200_000])
def test_the_f_distribution_agrees_with_scipy(top, bottom):
    from scipy.special import fdtrc

    f = np.r_[0, np.geomspace(1e-4, 1e4, 200)]
    wanted = pytest.approx(fdtrc(top, bottom, f), rel=1e-6, abs=1e-250)
    assert measures.f_tail(f, top, bottom) == wanted
