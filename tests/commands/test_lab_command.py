import os
import sys

import pytest

from mlpkit import cli
from mlpkit._commands import lab


@pytest.fixture
def course(tmp_path, monkeypatch):
    """A shipped course of two lessons, which a test can bring out a new version of."""
    folder = tmp_path / "shipped"
    folder.mkdir()
    for name in "00_first", "01_second":
        (folder / f"{name}.ipynb").write_text(name)
    monkeypatch.setattr(lab, "shipped", lambda _: folder)
    monkeypatch.chdir(tmp_path)
    return folder


def lessons(folder):
    return {file.name: file.read_text() for file in folder.glob("*.ipynb")}


def test_a_second_start_keeps_edits_and_restores_what_is_missing(course, tmp_path, capsys):
    own = tmp_path / "my lessons é"
    cli.main(["lessons", str(own)])
    (own / "00_first.ipynb").write_text("my work")
    (own / "01_second.ipynb").unlink()
    cli.main(["lessons", str(own)])
    assert lessons(own) == {"00_first.ipynb": "my work", "01_second.ipynb": "01_second"}
    assert "newer" not in capsys.readouterr().out


def test_a_newer_lesson_is_announced_and_put_beside_the_students(course, tmp_path, capsys):
    own = tmp_path / "mlpkit-lessons"
    cli.main(["lessons"])
    (own / "00_first.ipynb").write_text("my work")
    (course / "00_first.ipynb").write_text("improved")
    cli.main(["lessons"])
    assert "newer version: 00_first.ipynb." in capsys.readouterr().out
    cli.main(["lessons", "--newer"])
    (beside,) = own.glob("00_first.new-*.ipynb")
    assert beside.read_text() == "improved"
    beside.write_text("more work")
    cli.main(["lessons", "--newer"])
    assert sorted(lessons(own).values()) == ["01_second", "more work", "my work"]


@pytest.mark.skipif(os.name != "posix", reason="elsewhere JupyterLab is a child process")
@pytest.mark.parametrize("folder", [[], ["here"]])
def test_options_go_to_jupyterlab_which_opens_the_first_lesson(course, monkeypatch, folder):
    monkeypatch.setattr(os, "execv", lambda _, command: sys.exit(command))
    with pytest.raises(SystemExit) as started:
        cli.main(["lab", *folder, "--port", "8899"])
    assert started.value.code[-3].endswith("/lab/tree/00_first.ipynb")
    assert started.value.code[-2:] == ["--port", "8899"]
    assert os.path.basename(os.getcwd()) == (folder or ["mlpkit-lessons"])[0]


def test_a_file_is_not_a_folder(course, capsys):
    assert cli.main(["lab", str(course / "00_first.ipynb")]) == 1
    assert "is a file" in capsys.readouterr().err
