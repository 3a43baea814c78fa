"""What the commands give back."""

import base64
import csv
import html
import io
import json
import os
from pathlib import Path
from typing import Any

from . import _native
from ._console import Console
from ._flags import Keywords, arguments, keywords_of

Row = dict[str, Any]


class Result:
    """What a command has found. It prints as the command does."""

    def __init__(self, as_json: str, text: str) -> None:
        self._json, self._text = as_json, text.strip()

    def to_dict(self) -> dict[str, Any]:
        """The object that the command prints with `--json`."""
        result: dict[str, Any] = json.loads(self._json)
        return result

    def __repr__(self) -> str:
        return self._text


class Answer(Result):
    """A result that has a game. A notebook shows it as an animation."""

    def __init__(self, reply: tuple[str, str, _native.Drawing], keywords: Keywords) -> None:
        as_json, text, self._drawing = reply
        super().__init__(as_json, text or str(self.game))
        # Pictures keep the look that was asked for. The other three were for one folder only.
        kept = keywords_of(self._drawing.command).keys() - {"out", "force", "open"}
        self._look = {name: value for name, value in keywords.items() if name in kept}

    @property
    def game(self) -> _native.Game:
        """The best game that was found."""
        return self._drawing.game

    def save(self, out: str | os.PathLike[str], **keywords: Any) -> Path:
        """Writes the command's files into a folder, and gives its path.

        The keywords are those for pictures, such as `style="wood"`. Files that peglab did not
        write are replaced only with `force=True`.
        """
        words = arguments(self._drawing.command, {**self._look, **keywords, "out": out})
        with Console() as console:
            self._drawing.save(words, console)
        return Path(out)

    def _repr_html_(self) -> str:
        with Console() as console:
            return self._drawing.html(arguments(self._drawing.command, self._look), console)


class Run(Answer):
    """One run of a strategy. A notebook shows its evolution beside its game."""

    @property
    def seed(self) -> int:
        """The seed that was run."""
        return int(self.to_dict()["seed"])

    @property
    def generation(self) -> int | None:
        """The generation that found the best game, or None if the strategy has no generations."""
        generation: int | None = self.to_dict()["generation"]
        return generation

    @property
    def evaluations(self) -> int:
        """The walks that were scored."""
        return int(self.to_dict()["evaluations"])

    @property
    def history(self) -> list[Row]:
        """The rows of `history.csv`, for `pandas.DataFrame`."""
        return _rows(self._drawing.history())


class Comparison(Result):
    """Many runs and their statistics. A notebook shows the findings and the plots."""

    def __init__(self, as_json: str, text: str, folder: Path) -> None:
        # The text ends with the report's path, and the folder may not last.
        super().__init__(as_json, text.rpartition("\nReport: ")[0])
        self._runs = (folder / "runs.csv").read_text(encoding="utf-8")
        self._plots = [(folder / name).read_bytes() for name in ("solved.svg", "stages.svg")]

    @property
    def findings(self) -> list[str]:
        """The sentences that open the report."""
        return list(self.to_dict()["findings"])

    @property
    def runs(self) -> list[Row]:
        """The rows of `runs.csv`, one for each run, for `pandas.DataFrame`."""
        groups, rows = self.to_dict()["groups"], _rows(self._runs)
        for row in rows:
            # A name may look like a number, and the file guards those that look like formulas.
            row.update({name: groups[row["group"]][name] for name in ("board", "strategy")})
        return rows

    def _repr_html_(self) -> str:
        paragraphs = [f"<p>{html.escape(finding)}</p>" for finding in self.findings]
        sources = [base64.b64encode(plot).decode() for plot in self._plots]
        plots = [f'<img alt="A plot" src="data:image/svg+xml;base64,{data}">' for data in sources]
        # MathJax would take a name between dollar signs for a formula.
        return f'<div class="mathjax_ignore tex2jax_ignore">{"".join(paragraphs + plots)}</div>'


def _rows(text: str) -> list[Row]:
    rows = csv.DictReader(io.StringIO(text))
    return [{name: _value(cell) for name, cell in row.items()} for row in rows]


def _value(cell: str) -> int | float | str | None:
    if cell.isdecimal():
        return int(cell)
    return float(cell) if cell.replace(".", "", 1).isdecimal() else cell or None
