"""A run put into words: what has gone wrong with it, and the numbers behind one unit."""

from ..._formatting import short
from ...activations import identity, relu
from .run import Run

Unit = tuple[int, int]  # its layer, where 0 is the inputs, and its place in that layer

SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def diagnosis(run: Run) -> str:
    """What a teacher looking over the student's shoulder would say, if anything."""
    train, test = run.errors[-1]
    if run.diverged:
        return (
            f"Training diverged in epoch {run.epoch + 1}. Each step jumped across the valley to a "
            "steeper place, so the next was longer still, until the numbers overflowed; one more "
            "would make the weights NaN. Lower the rate or the momentum, and the run starts again."
        )
    if not len(run.y):
        return "Click or drag on the large map to add points. The pen sets their class."
    if run.epoch and not train < 2 * run.start_error:
        return (
            "The error is far above where it began: the steps are so long that they overshoot the "
            "valley. Lower the rate or the momentum, and press Reset."
        )
    if run.epoch and (idle := _idle_units(run)):
        return idle
    best = run.best_test_error
    if test > max(1.25 * best, best + 0.05, 2 * train):
        return (
            "The test error has risen well above its best, and above the training error: the "
            "network is fitting the noise. Try weight decay, fewer units or more training points."
        )
    return ""


def _idle_units(run: Run) -> str:
    """A warning if half the units of some layer pass almost no gradient at any training point."""
    if run.activation is identity:
        return ""
    for layer, z in enumerate(run.values(run.X)[1:-1], 1):
        idle = int((run.activation.slope(z).max(axis=0) < 1e-3).sum())
        if 2 * idle >= z.shape[1]:
            state = "dead: they give 0" if run.activation is relu else "saturated: they are flat"
            return (
                f"In hidden layer {layer}, {idle} of {z.shape[1]} units are {state} at every "
                "training point, so no gradient gets through. Too high a rate often does this."
            )
    return ""


def unit_name(run: Run, unit: Unit) -> str:
    layer, i = unit
    if layer == 0:
        return f"Input {run.features[i]}"
    if layer == len(run.sizes) - 1:
        return f"Output {i + 1}"
    return f"Unit {i + 1} of hidden layer {layer}"


def formula(run: Run, unit: Unit) -> str:
    """The unit's weights and bias, written into its formula."""
    layer, i = unit
    if layer == 0:
        return f"{unit_name(run, unit)} has no weights. Click it again to see the output."
    W, b = run.net.unpack(run.w)[layer - 1]
    hidden = [f"z{h + 1}".translate(SUBSCRIPTS) for h in range(W.shape[1])]
    terms = [f"{short(w)} {name}" for w, name in zip(W[i], run.features if layer == 1 else hidden)]
    total = " + ".join([*terms, short(b[i])]).replace("+ −", "− ")
    what = (
        f"has the score {total}"
        if layer == len(run.net.layers)
        else f"is {run.activation}({total})"
    )
    where = "" if layer == 1 else ", where the z are the layer before it, from the top"
    return f"{unit_name(run, unit)} {what}{where}. Click it again to see the output."
