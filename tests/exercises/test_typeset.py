import html
import re

from hypothesis import given, settings
from hypothesis import strategies as st

from mlpkit.exercises._typeset import literal, typeset


def test_markdown_and_maths_become_html_and_mathml():
    page = typeset(r"A **bold** `x` and $\eta_1 < 2$")
    assert "<strong>bold</strong>" in page and "<code>x</code>" in page
    assert "<msub><mi>η</mi><mn>1</mn></msub><mo>&lt;</mo>" in page


def test_inline_text_has_no_paragraph():
    assert "<p>" in typeset("a") and "<p>" not in typeset("a", inline=True)


def test_tags_and_addresses_do_not_get_through():
    page = typeset(r"<b>x</b> ![a](a.png) $\text{<b>y</b>} \href{javascript:z}{z}$")
    assert "<b>" not in page and "<img" not in page and "javascript" not in page


@settings(derandomize=True, deadline=None)
@given(st.text("ab\\`*_$[]()<>&|#!;{}", min_size=1))
def test_literal_text_is_shown_as_it_is(text):
    shown = re.fullmatch("<span [^>]*>([^<]*)</span>", typeset(literal(text), inline=True))
    assert html.unescape(shown[1]) == text
