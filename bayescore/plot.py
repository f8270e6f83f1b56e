"""The book's way of drawing. This module alone needs matplotlib.

Prior, likelihood, posterior and prediction keep one colour each throughout the book:
``PRIOR``, ``LIKELIHOOD``, ``POSTERIOR`` and ``PREDICTIVE``. ``ACCENT``, ``INK``, ``MUTED`` and
``FAINT`` are for everything else. The palette is safe for colour-blind readers.
"""

from __future__ import annotations

import io
import re
from collections.abc import Collection, Mapping
from decimal import Decimal
from numbers import Real
from typing import Any

import matplotlib
import numpy as np
from cycler import cycler
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import LinearSegmentedColormap, to_rgba
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine, LayoutEngine
from matplotlib.mathtext import MathTextParser
from matplotlib.patches import Rectangle

from . import _portraits
from ._density import Density
from ._display.formatting import label_cells, rows_to_show
from ._fitted import Fitted
from ._inputs.containers import read_column, read_mapping
from ._labels import is_missing, show
from ._mass import Mass
from ._numbers import Floats, as_count, as_number, refuse_times
from .approximation import Approximation
from .belief import Belief
from .beta import Beta
from .decisions import Decision
from .dirichlet import Dirichlet
from .gamma import Gamma
from .linear import LinearRegression
from .logistic import LogisticRegression
from .mixture import GaussianMixture
from .network import Network
from .normal import Mixture, Normal
from .normal_gamma import NormalGamma
from .palette import ACCENT, FAINT, INK, LIKELIHOOD, MUTED, POSTERIOR, PREDICTIVE, PRIOR
from .process import GaussianProcess
from .regression import PolynomialBelief
from .sampling import Samples

__all__ = ["bars", "figure", "label", "number_grid", "traces", "update"]
__all__ += ["ACCENT", "FAINT", "INK", "LIKELIHOOD", "MUTED", "POSTERIOR", "PREDICTIVE", "PRIOR"]

# Past these, names would overlap.
_MOST_ROWS, _MOST_TICKS, _LEADERS = 60, 30, 10
# Past this, counts are drawn at even steps.
_MOST_COUNTS = 200
_SYMBOLS: dict[type, str] = {Beta: "θ", Gamma: "λ"}
# Dollars enclose maths only if they hug it and no digit follows, so $5-$10 is money.
_MATHS = re.compile(r"\$([^\s$](?:[^$]*[^\s$])?)\$(?!\d)")
_Portrayed = Fitted | Network | NormalGamma | Approximation
_TEX = MathTextParser("path")

_STYLE: dict[Any, Any] = {
    "font.size": 10,
    "axes.titlesize": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": MUTED,
    "axes.prop_cycle": cycler(color=[POSTERIOR, LIKELIHOOD, PREDICTIVE, PRIOR]),
    "lines.linewidth": 2,
    "legend.frameon": False,
    "legend.fontsize": 10,
    **dict.fromkeys(["text.color", "axes.labelcolor", "xtick.color", "ytick.color"], INK),
}


class _BookFigure(Figure):
    _late_layout: LayoutEngine | None = None

    def draw(self, renderer: RendererBase) -> None:
        if self._late_layout and self.axes:
            self._late_layout.execute(self)
        super().draw(renderer)

    def _repr_svg_(self) -> str:
        """A transparent picture that is the same, byte for byte, every time."""
        svg = io.StringIO()
        # If savefig saw the engine, it would draw everything twice.
        self._late_layout = self.get_layout_engine()
        try:
            with matplotlib.rc_context({"svg.hashsalt": "bayescore"}):
                self.set_layout_engine(None)
                self.savefig(svg, format="svg", transparent=True, metadata={"Date": None})
        finally:
            self.set_layout_engine(self._late_layout)
            self._late_layout = None
        return svg.getvalue()


def figure(
    rows: int = 1, columns: int = 1, height: float = 3, **options: Any
) -> tuple[Figure, Any]:
    """A page-wide figure and its axes. End a notebook cell with the figure to show it.

    `options` go to matplotlib's ``subplots``. Calling this sets matplotlib's default fonts
    and colours to the book's.

    >>> fig, (left, right) = figure(columns=2, sharey=True)
    """
    matplotlib.rcParams.update(_STYLE)
    # At this width, 10-point text is over 11 pixels high when the figure spans a phone.
    fig = _BookFigure(figsize=(4.7, height), layout=ConstrainedLayoutEngine(wspace=0.06))
    return fig, fig.subplots(rows, columns, **options)


def bars(
    ax: Axes,
    values: Mapping[Any, Any] | Belief | Density | Dirichlet | Mass | Decision,
    color: Any = POSTERIOR,
    text: str | None = None,
) -> None:
    """One labelled bar for each entry. `text`, such as ``"{:.2f}"``, writes its height on top.

    A belief gives its posterior, and a density such as a ``Beta`` gives a curve. A ``Dirichlet``
    gives its means, with their 95% intervals, and endless counts give their central 99.9%. A grid
    of over 60 pairs of numbers gives a map, shaded by value. Labels appear as typed, unless they
    hold TeX such as ``$x^2$``. A decision gives its expected losses.

    >>> fig, ax = figure()
    >>> bars(ax, {"heads": 0.75, "tails": 0.25}, text="{:.0%}")
    """
    if isinstance(values, Samples | PolynomialBelief | _Portrayed):
        raise TypeError("This needs a figure of its own. Call update() on it.")
    if isinstance(values, Decision):
        values = values.expected_loss
    if isinstance(values, Density):
        return _curve(ax, *_outline(values), color)
    if isinstance(values, Dirichlet):
        return _faces(ax, values, color, text)
    if isinstance(values, Mass):
        low, high = values.interval(0.999)
        values = {k: values[k] for k in range(low, high + 1, (high - low) // _MOST_COUNTS + 1)}
    values = values.posterior if isinstance(values, Belief) else values
    entries = _read_heights(values)
    keys, heights = [key for key, _ in entries], [height for _, height in entries]
    if _is_plane(keys):
        return _shade(ax, keys, np.array(heights), color, _part_names(values))
    drawn = ax.bar(range(len(heights)), heights, color=color, width=0.7)
    step = len(keys) // 5 if len(keys) > _MOST_TICKS and _are_numbers(keys) else 1
    for twin in ax.get_shared_x_axes().get_siblings(ax):
        _name_ticks(twin.xaxis, keys, step)
    if text:
        ax.bar_label(drawn, [text.format(height) for height in heights], padding=2, fontsize=10)
        ax.margins(y=0.15)


def label(ax: Axes, x: Any, y: Any, text: str, color: str = INK, side: str = "right") -> None:
    """Write `text` beside a point: to its ``"right"`` or ``"left"``, ``"above"`` or ``"below"``."""
    placements = {
        "right": ((6, 0), "left", "center"),
        "left": ((-6, 0), "right", "center"),
        "above": ((0, 5), "center", "bottom"),
        "below": ((0, -6), "center", "top"),
    }
    if side not in placements:
        raise ValueError(f"side must be one of {', '.join(placements)}, not {side!r}")
    offset, ha, va = placements[side]
    point = (_float(x, "x"), _float(y, "y"))
    ax.annotate(
        text, point, offset, textcoords="offset points", color=color, ha=ha, va=va, fontsize=10
    ).set_parse_math(bool(_MATHS.search(str(text))) and _is_tex(str(text)))


def update(belief: Any, height: float = 2.4) -> Figure:
    """Prior, likelihood and posterior side by side, with a row for each of up to 60 hypotheses.

    More than that give curves if they are numbers, maps if they are a grid of pairs, and
    otherwise rows for the ten most probable. A density, a ``Dirichlet``, endless counts or a
    decision gives one panel, as :func:`bars` draws it. A ``PolynomialBelief`` gives its prediction
    around the data, with a 95% band, and the sampler's draws give their :func:`traces`.

    A fitted regression, process or mixture is drawn over its data, or over 2,000 rows of them. A
    ``Network`` gives its graph, a ``NormalGamma`` its two marginals, and what ``laplace`` returns
    gives the Gaussian over the true density, for up to six parameters.
    """
    if isinstance(belief, _Portrayed):
        return _portrait(belief, height)
    if isinstance(belief, Samples):
        return traces(belief)
    if isinstance(belief, PolynomialBelief):
        fig, ax = figure(height=height)
        _band(ax, belief)
        return fig
    if isinstance(belief, Density | Dirichlet | Mass | Decision):
        fig, ax = figure(height=height)
        bars(ax, belief)
        if isinstance(belief, Density):
            ax.set(xlabel=_SYMBOLS.get(type(belief), "x"), ylabel="density")
        elif isinstance(belief, Decision):
            ax.set(xlabel="action", ylabel="expected loss")
        else:
            ax.set(xlabel="outcome", ylabel="probability")
        return fig
    if not isinstance(belief, Belief):
        raise TypeError(
            f"Expected a Belief or a density, not a {type(belief).__name__}. "
            "For one number for each label, call bars(ax, values)."
        )
    hypotheses = belief.model.hypotheses
    as_curves = len(hypotheses) > _MOST_ROWS and _are_numbers(hypotheses)
    as_maps = _is_plane(hypotheses)
    as_leaders = len(hypotheses) > _MOST_ROWS and not as_curves and not as_maps
    shown = rows_to_show(belief._posterior, _LEADERS if as_leaders else None)
    names = [hypotheses[i] for i in shown]
    likelihood = belief._likelihood.take(shown)
    is_extreme = abs(likelihood.logs.max() + likelihood.scale) > 50
    panels = [
        ("prior", belief._prior.take(shown).floats(), PRIOR),
        ("relative likelihood", np.exp(likelihood.logs - likelihood.logs.max()), LIKELIHOOD)
        if is_extreme
        else ("likelihood", likelihood.floats(), LIKELIHOOD),
        ("posterior", belief._posterior.take(shown).floats(), POSTERIOR),
    ]
    fig, axes = figure(columns=3, height=height, sharey=not as_curves)
    for ax, (title, values, color) in zip(axes, panels, strict=True):
        ax.locator_params(axis="x", nbins=2)
        ax.xaxis.set_major_formatter("{x:g}")
        if as_curves:
            _curve(ax, np.array(names, dtype=float), values, color)
            ax.set_ylabel(title, color=color)
            ax.set_xlabel("hypothesis")
        elif as_maps:
            _shade(ax, names, values, color, _part_names(belief.model))
            ax.set_title(title, color=color)
            ax.label_outer()
        else:
            _rows(ax, names, values, color)
            ax.set_xlabel(title, color=color)
    if as_leaders:
        axes[0].set_ylabel(f"top {_LEADERS} of {len(hypotheses):,}")
    return fig


def number_grid(
    ax: Axes, values: Mapping[int, Any], examples: Collection[int] = (), color: str = PREDICTIVE
) -> None:
    """The numbers 1 to 100 in rows of ten, shaded by values from 0 to 1, with examples outlined."""
    shades, outlined = dict(_read_heights(values)), set(read_column(examples, "examples"))
    for number in [*shades, *outlined]:
        if as_number(number, "Each number in the grid") % 1:
            raise ValueError(f"The grid holds whole numbers, not {show(number)}")
    for number in range(1, 101):
        row, column = divmod(number - 1, 10)
        shade = to_rgba(color, 0.7 * shades.get(number, 0))
        chosen = number in outlined
        edge = {"ec": INK, "lw": 1.8, "zorder": 2} if chosen else {"ec": FAINT, "lw": 0.5}
        ax.add_patch(Rectangle((column - 0.5, row - 0.5), 1, 1, fc=shade, **edge))  # type: ignore[arg-type]
        ax.text(column, row, str(number), ha="center", va="center", fontsize=10)
    ax.set(xlim=(-0.6, 9.6), ylim=(9.6, -0.6), aspect="equal")
    ax.set_axis_off()


def traces(samples: Samples, most: int = 6) -> Figure:
    """The path of each chain, in a panel for each parameter. Chains that agree overlap.

    With more than `most` parameters, it shows those with the largest ``r_hat``.

    >>> from bayescore import metropolis
    >>> fig = traces(metropolis(lambda point: -(point @ point) / 2, [0, 0], seed=1))
    """
    if not isinstance(samples, Samples):
        raise TypeError(f"Expected what metropolis returns, not a {type(samples).__name__}")
    worst_first = np.argsort(-samples.r_hat, kind="stable")
    shown = np.sort(worst_first[: as_count(most, "most", least=1)]).tolist()
    fig, axes = figure(len(shown), height=0.6 + 1.2 * len(shown), sharex=True, squeeze=False)
    for ax, j in zip(axes[:, 0], shown, strict=True):
        ax.plot(samples.draws[:, :, j].T, linewidth=0.6, alpha=0.8)
        name = samples._names[j]
        name = name if isinstance(name, str) else f"parameter {show(name)}"
        ax.set_ylabel(name, parse_math=bool(_MATHS.search(name)) and _is_tex(name))
        ax.set_title(f"r_hat {samples.r_hat[j]:.3f}, ess {samples.ess[j]:,.0f}", loc="right")
        ax.margins(x=0)
    axes[-1, 0].set_xlabel("draw")
    fig.align_ylabels()
    return fig


def _portrait(model: _Portrayed, height: float) -> Figure:
    if isinstance(model, Network):
        rows = _portraits.layers(model)
        fig, ax = figure(height=max(height, 0.85 * len(rows)))
        _portraits.graph(ax, model, rows)
    elif isinstance(model, NormalGamma):
        fig, axes = figure(columns=2, height=height)
        for ax, name in zip(axes, ["mean", "variance"], strict=True):
            bars(ax, model.marginal(name))
            ax.set(xlabel=name, ylabel="density")
    elif isinstance(model, Approximation):
        shown = min(len(model.mode), 6)
        fig, axes = figure(shown, height=max(height, 1.4 * shown), squeeze=False)
        for j, ax in enumerate(axes[:, 0]):
            _portraits.peak(ax, model, j)
        axes[0, 0].legend()
    else:
        model._require_fit()
        fig, ax = figure(height=height)
        if isinstance(model, LinearRegression | GaussianProcess):
            _portraits.regression(ax, model)
        elif isinstance(model, LogisticRegression):
            _portraits.classes(ax, model)
        elif isinstance(model, GaussianMixture):
            _portraits.groups(ax, model)
    return fig


def _read_heights(values: Any) -> list[tuple[Any, float]]:
    entries = read_mapping(values, "label to number")
    return [(key, _float(value, f"The value of {show(key)}")) for key, value in entries]


def _float(value: Any, what: str) -> float:
    """Unlike a weight, it may be NaN or infinite, which matplotlib leaves out."""
    refuse_times(value, what)
    if is_missing(value) and value is not None:
        return np.nan
    try:
        return float(value)
    except (TypeError, ValueError):
        raise TypeError(f"{what} must be a number, not {value!r}") from None


def _are_numbers(labels: Collection[Any]) -> bool:
    return all(isinstance(label, Real | Decimal) for label in labels)


def _name_ticks(axis: Axis, labels: list[Any], step: int = 1) -> None:
    axis.set_ticks(range(0, len(labels), step), label_cells(labels[::step]))
    for tick in axis.get_major_ticks():
        maths = "".join(_MATHS.findall(text := tick.label1.get_text()))
        tick.label1.set_parse_math(any(sign in maths for sign in "\\^_") and _is_tex(text))


def _is_tex(text: str) -> bool:
    try:
        for line in text.splitlines():
            _TEX.parse(line)
    except ValueError:
        return False
    return True


def _rows(ax: Axes, names: list[Any], values: Floats, color: str) -> None:
    ax.barh(range(len(names)), values, color=color)
    ax.grid(axis="y", color=FAINT, linewidth=0.4)
    ax.set_axisbelow(True)
    ax.tick_params(axis="y", length=0, labelsize=10)
    _name_ticks(ax.yaxis, names)
    ax.set_ylim(len(names) - 0.4, -0.6)


def _curve(ax: Axes, xs: Floats, ys: Floats, color: Any) -> None:
    order = np.argsort(xs)
    ax.plot(xs[order], ys[order], color=color)
    ax.set_ylim(bottom=0, auto=None)


def _band(ax: Axes, belief: PolynomialBelief) -> None:
    middle, spread = belief._place_of_xs()
    xs = middle + (2 * spread or 1) * np.linspace(-1, 1, 101)
    predictions = [belief.predictive(x) for x in xs]
    means, variances = np.array([(y.mean(), y.variance()) for y in predictions]).T
    reach = Normal(0, 1).quantile(0.975) * np.sqrt(variances)
    _portraits.band(ax, xs, means, means - reach, means + reach)
    ax.set(xlabel="x", ylabel="predicted y")


def _faces(ax: Axes, die: Dirichlet, color: Any, text: str | None) -> None:
    means = die.mean()
    shown = [means._labels[i] for i in rows_to_show(means._weights, _MOST_TICKS)]
    heights = {face: means[face] for face in shown}
    bars(ax, heights, color)
    lows, highs = zip(*(die.marginal(face).interval() for face in shown), strict=True)
    ax.vlines(range(len(shown)), lows, highs, color=INK, linewidth=1.2)
    if text:
        for place, (height, high) in enumerate(zip(heights.values(), highs, strict=True)):
            label(ax, place, max(high, height), text.format(float(height)), side="above")
        ax.margins(y=0.15)
    if len(shown) < len(means):
        ax.set_title(f"top {len(shown)} of {len(means):,}")


def _is_plane(labels: Collection[Any]) -> bool:
    """Whether these are many pairs of numbers, which fill a fair part of a grid."""
    if len(labels) <= _MOST_ROWS or not all(isinstance(x, tuple) and len(x) == 2 for x in labels):
        return False
    across, up = map(set, zip(*labels, strict=True))
    is_filled = len(across) * len(up) <= 4 * len(labels)
    return _are_numbers(across | up) and is_filled and min(len(across), len(up)) > 1


def _part_names(values: Any) -> tuple[Any, ...]:
    names = getattr(getattr(values, "_labels", None), "fields", ())
    return names or ("first part", "second part")


def _shade(ax: Axes, pairs: list[Any], values: Floats, color: Any, names: tuple[Any, ...]) -> None:
    """A map that runs from clear at 0 to full colour at the largest value."""
    (xs, columns), (ys, rows) = (
        np.unique(p, return_inverse=True) for p in np.array(pairs, float).T
    )
    cells = np.full((len(ys), len(xs)), np.nan)
    cells[rows, columns] = values
    shades = LinearSegmentedColormap.from_list("", [to_rgba(color, 0), to_rgba(color, 1)])
    lowest = np.min(values, initial=0, where=np.isfinite(values))
    # As one picture, since a fine grid would make an SVG of megabytes.
    ax.pcolormesh(xs, ys, cells, cmap=shades, vmin=lowest, shading="nearest", rasterized=True)
    ax.set_xlabel(str(names[0]), parse_math=False)
    ax.set_ylabel(str(names[1]), parse_math=False)


def _outline(density: Density) -> tuple[Floats, Floats]:
    """Points on a density, closest where its mass is. It may be infinite at an end."""
    if isinstance(density, Beta | Normal | Mixture):
        reach = 4 * float(density.variance()) ** 0.5
        xs = float(density.mean()) + np.linspace(-reach, reach, 401)
    else:  # it may be lopsided, or have no variance
        low, first, third, high = density.quantile([0.0005, 0.25, 0.75, 0.9995])
        reach = 8 * (third - first)
        xs = np.linspace(max(low, first - reach), min(high, third + reach), 402)[1:]
    if isinstance(density, Beta):
        xs = np.union1d(xs[(xs > 0.001) & (xs < 0.999)], np.linspace(0, 1, 201))
    ys = density.pdf(xs)
    return xs[np.isfinite(ys)], ys[np.isfinite(ys)]
