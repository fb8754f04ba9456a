import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from mlpkit.labs._old_frame.lettering import stamp_text


def ink(text, stamped, **style):
    """How much ink there is of each colour, and where its centre is."""
    canvas = FigureCanvasAgg(Figure((3, 2), dpi=100))
    canvas.figure.text(0.1, 0.3, text, **style)
    if stamped:
        stamp_text(canvas.get_renderer())
    canvas.draw()
    dark = 255.0 - np.asarray(canvas.buffer_rgba())[..., :3]
    return dark.sum(axis=(0, 1)), np.tensordot(np.indices(dark.shape[:2]), dark.sum(2)) / dark.sum()


@pytest.mark.parametrize("text", ["WÅÉ‱—", "jypq (η₁)", "two\nlines", r"\$cost_\$", "$x^2$"])
@pytest.mark.parametrize("style", [{}, {"size": 24, "color": "#0072B2"}, {"alpha": 0.4}])
def test_stamped_text_is_what_matplotlib_would_draw(text, style):
    (amount, centre), (true_amount, true_centre) = (ink(text, s, **style) for s in (True, False))
    assert np.allclose(amount, true_amount, rtol=0.03)
    assert np.allclose(centre, true_centre, atol=1)
