"""What the commands give back."""

import base64
import csv
import functools
import html
import io
import json
import os
from pathlib import Path
from tempfile import TemporaryDirectory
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
    """A result that has a `game`, the best that was found. A notebook shows it as an animation."""

    def __init__(self, reply: tuple[str, str, _native.Drawing], keywords: Keywords) -> None:
        as_json, text, self._drawing = reply
        self.game, self._record = self._drawing.game, self._drawing.record
        self._keywords = _lasting(self._drawing.command, keywords)
        super().__init__(as_json, text or str(self.game))

    def save(self, out: str | os.PathLike[str], **keywords: Any) -> Path:
        """Writes the command's files into a folder, and gives its path.

        The keywords are those for pictures, such as `style="wood"`. Files that peglab did not
        write are replaced only with `force=True`.
        """
        with Console() as console:
            self._drawing.save(self._arguments(**keywords, out=out), console)
        return Path(out)

    def _repr_html_(self) -> str:
        with Console() as console:
            return self._drawing.html(self._arguments(), console)

    def _arguments(self, **keywords: Any) -> list[str]:
        command = self._drawing.command
        return arguments(command, _lasting(command, self._keywords) | keywords)

    # A pickle holds the record in place of the drawing, which is made again if it is needed.
    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_drawing"}

    @functools.cached_property
    def _drawing(self) -> _native.Drawing:
        with Console() as console:
            return _native.Drawing(self.game, self._record, console)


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


class Puzzles(Result):
    """Some puzzles. Each of `problems` is a board for any function, and `games` has their answers."""

    def __init__(self, as_json: str, text: str, site: str | None) -> None:
        super().__init__(as_json, text)
        self._site = site
        self.games = [_native.Game(json.dumps(record)) for record in self.to_dict()["puzzles"]]
        self.problems = [game.problem for game in self.games]

    def save(
        self, out: str | os.PathLike[str], *, site: str | None = None, force: bool = False
    ) -> Path:
        """Writes the sheets and the boards into a folder, and gives its path."""
        made = self.to_dict()
        where = {"out": out, "site": site or self._site, "force": force}
        # The seed makes the same puzzles again.
        keywords = made["settings"] | {"seed": made["seed_text"]} | where
        words = arguments("puzzles", keywords, json.dumps(made["board"], indent=0))
        with Console() as console:
            _native.puzzles(words, console)
        return Path(out)

    def _repr_html_(self) -> str:
        return "".join(problem._repr_html_() for problem in self.problems)


class Comparison(Result):
    """Many runs and their statistics. A notebook shows the findings and the plots."""

    def __init__(self, as_json: str, text: str, folder: Path, keywords: Keywords) -> None:
        # The text ends with the report's path, and the folder may not last.
        super().__init__(as_json, text.rpartition("\nReport: ")[0])
        self._keywords = _lasting("report", keywords)
        self._files = {
            name: (folder / name).read_bytes() for name in ("experiment.json", "runs.csv")
        }
        self._plots = [(folder / name).read_bytes() for name in ("solved.svg", "stages.svg")]

    @property
    def findings(self) -> list[str]:
        """The sentences that open the report."""
        return list(self.to_dict()["findings"])

    @property
    def runs(self) -> list[Row]:
        """The rows of `runs.csv`, one for each run, for `pandas.DataFrame`."""
        groups, rows = self.to_dict()["groups"], _rows(self._files["runs.csv"].decode())
        for row in rows:
            # A name may look like a number, and the file guards those that look like formulas.
            row.update({name: groups[row["group"]][name] for name in ("board", "strategy")})
        return rows

    def save(self, out: str | os.PathLike[str], **keywords: Any) -> Path:
        """Writes the runs and the report into a folder, as `peglab report` does, and gives its path.

        Your own functions are not run again, so this report draws none of their games.
        """
        with TemporaryDirectory() as folder, Console() as console:
            for name, content in self._files.items():
                Path(folder, name).write_bytes(content)
            keywords = self._keywords | keywords | {"out": out}
            _native.report(arguments("report", keywords, folder), console)
        return Path(out)

    def _repr_html_(self) -> str:
        paragraphs = [f"<p>{html.escape(finding)}</p>" for finding in self.findings]
        sources = [base64.b64encode(plot).decode() for plot in self._plots]
        plots = [f'<img alt="A plot" src="data:image/svg+xml;base64,{data}">' for data in sources]
        # MathJax would take a name between dollar signs for a formula.
        return f'<div class="mathjax_ignore tex2jax_ignore">{"".join(paragraphs + plots)}</div>'


def _lasting(command: str, keywords: Keywords) -> dict[str, Any]:
    """Those that still hold when a result is saved later, such as its style."""
    lasting = keywords_of(command).keys() - {"out", "force", "open"}
    return {name: value for name, value in keywords.items() if name in lasting}


def _rows(text: str) -> list[Row]:
    rows = csv.DictReader(io.StringIO(text))
    return [{name: _value(cell) for name, cell in row.items()} for row in rows]


def _value(cell: str) -> int | float | str | None:
    if cell.isdecimal():
        return int(cell)
    return float(cell) if cell.replace(".", "", 1).isdecimal() else cell or None
