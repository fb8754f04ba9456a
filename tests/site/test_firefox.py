"""One whole lesson in Firefox: its lab and every exercise."""

import json

import pytest
from firefox_driver import CONTROL, ENTER, SHIFT, Firefox
from site_driver import solution_of

pytestmark = pytest.mark.site
CANVAS = "document.querySelector('canvas[data-frame]')"
EXERCISES = "[...document.querySelectorAll('.mlpkit-exercise')].map(box => ({...box.dataset}))"


def test_the_perceptrons_lesson(site, tmp_path):
    with Firefox(tmp_path) as firefox:
        firefox.goto(f"{site}notebooks/03_perceptron.html")
        before = firefox.wait(f"{CANVAS}?.toDataURL()")
        firefox.click(".mlpkit-step-button:enabled")
        firefox.wait(f"{CANVAS}.toDataURL() != '{before}'")

        exercises = json.loads(firefox.evaluate(f"JSON.stringify({EXERCISES})"))
        assert exercises
        for each in exercises:
            box = f".mlpkit-exercise[data-id={each['id']}]"
            answer = json.dumps(solution_of(each["id"], each["check"]))
            firefox.click(f"{box} [role=textbox]")
            firefox.type(CONTROL + "a")
            firefox.evaluate(f"document.execCommand('insertText', false, {answer})")
            firefox.type(SHIFT + ENTER)
            assert firefox.wait(f"document.querySelector('{box}').dataset.passed") == "true", box
