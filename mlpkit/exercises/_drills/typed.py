"""Read the answer that a student has typed. Nothing that is typed is ever run as code."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence

from .writing import listed

MARKS = str.maketrans(dict.fromkeys("−–—‐‑", "-") | dict.fromkeys("()[]{}&|'\"", " "))
DECIMAL = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
LABEL = re.compile(r"(?i)(?<![\w.])((?:step|unit) \d|(?:[^\W\d]|∂)[\w/∂]*)\s*(?:[=:≈]|is\b)")
JOINING_WORDS = {"and", "then", "so", "with", "about", "approx", "≈", "the", "is", "it", "answer"}
LONGEST = 200


def read_word(text: str, words: Sequence[str]) -> tuple[str, str]:
    """The one of `words` that is in `text`, and the rest of the text. "Overfit" will do."""
    found = {
        word: match
        for match in re.finditer(r"[A-Za-z]+", text)
        for word in words
        if word.startswith(match[0].lower()) and len(match[0]) >= min(len(word), 5)
    }
    if len(found) != 1:
        raise ValueError(f"Start with one of these words: {', '.join(words)}.")
    ((word, match),) = found.items()
    return word, f"{text[: match.start()]} {text[match.end() :].lstrip('.:!')}"


def read_numbers(
    text: str, count: int, *, whole: bool = False, names: Sequence[str] = ()
) -> list[float]:
    """The numbers in `text`, where `count` are expected. A ValueError says what is in the way.

    Labels such as "w1 =" are passed over, and so are "and" and the words in the answers' `names`.
    A comma can separate two numbers, be a decimal point or, in a `whole` number, mark the
    thousands. Beside a space it always separates; otherwise the count decides.
    """
    if len(text) > LONGEST:
        raise ValueError(f"That is over {LONGEST} characters long. Type the final numbers alone.")
    text = re.sub(r"\s*/\s*", "/", text.translate(MARKS)).strip().removesuffix(".")
    spare = JOINING_WORDS | {
        word.removesuffix("s") for word in re.findall(r"[a-z]{2,}", " ".join(names).lower())
    }
    pieces = ["", *LABEL.split(text)]  # a label, the text after it, a label, and so on
    labelled = [(label, _words(rest, spare)) for label, rest in zip(pieces[::2], pieces[1::2])]
    is_list = count > 1 and sum(len(words) for _, words in labelled) == 1
    numbers: list[float] = []
    for label, words in labelled:
        if len(names) == count:
            _check_place(label, len(numbers), names)
        numbers += [_value(part) for word in words for part in _split(word, is_list, whole)]
    return numbers


def _words(text: str, spare: set[str]) -> list[str]:
    words = (word.strip(",").removeprefix("≈") for word in re.split(r"[\s;]+", text))
    return [w for w in words if w and not {w.lower(), w.lower().removesuffix("s")} & spare]


def _check_place(label: str, place: int, names: Sequence[str]) -> None:
    """Numbers are read in order, so a label that says otherwise must not be passed over."""

    def plain(text: str) -> str:  # w₁, w_1 and W1 are the same
        return unicodedata.normalize("NFKC", text).lower().replace("_", "")

    places = [i for i, name in enumerate(names) if f" {plain(label)} " in f" {plain(name)} "]
    if len(places) == 1 and places != [place]:
        raise ValueError(f"`{label}` is not in its place. Give {listed(names)}, in that order.")


def _split(word: str, is_list: bool, whole: bool) -> list[str]:
    if whole and not is_list and re.fullmatch(r"[-+]?[1-9]\d{0,2}(,\d{3})+", word):
        return [word.replace(",", "")]
    surely_decimal = re.fullmatch(r"[-+]?(0,\d\d+|\d+,0\d+)", word)
    if surely_decimal or (not is_list and re.fullmatch(r"[-+]?\d+,\d+", word)):
        return [word.replace(",", ".")]
    return [part for part in word.split(",") if part]


def _value(word: str) -> float:
    found = re.fullmatch(f"({DECIMAL})(?:/({DECIMAL}))?", word)
    if found is None:
        raise ValueError(f"`{word}` is not a number. {_advice(word)}")
    top, bottom = float(found[1]), float(found[2] or 1)
    if bottom == 0:
        raise ValueError(f"`{word}` divides by zero.")
    return top / bottom


def _advice(word: str) -> str:
    if word in ("-", "+"):
        return "Put a sign right against its number, as in `-0.5`, and work out any sum yourself."
    if "%" in word:
        return "Write a percentage as a decimal: `0.25` for 25%."
    if re.search(r"[*×^√²=]|sqrt|exp|ln|log|\d[-+]", word):
        return "Work it out, and type only the result, as a decimal."
    return "Type a decimal such as `-0.25`, or a fraction such as `1/4`."
