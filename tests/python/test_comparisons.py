import json
import pickle
import types
from pathlib import Path

import pandas as pd
import pytest

import peglab
from peglab._fingerprint import fingerprint
from support import blind, command, files, late, printed


def test_built_in_strategies_give_the_commands_folder():
    strategies = {"classic": {}, "climb": {}, "guided": {"strategy": "guided"}}
    peglab.compare(["cross", "plus"], strategies, runs=8, evaluations=900, out="module")
    command(
        "compare cross plus --strategy classic,climb,guided --runs 8 --evaluations 900 --out typed"
    )
    assert files("module") == files("typed")


def test_each_key_is_a_group_whose_runs_are_those_of_evolve():
    odd = "=<b>1</b>"
    strategies = {"classic": {}, "007": {"population": 30}, odd: {"mutation": late}, "blind": blind}
    comparison = peglab.compare("triangle", strategies, runs=6, evaluations=2000, out="study")
    groups = comparison.to_dict()["groups"]
    assert [group["strategy"] for group in groups] == list(strategies)
    assert [group["label"] for group in groups] == list(strategies)
    assert comparison.to_dict() == json.loads(Path("study/summary.json").read_text())
    assert "007 is classic with population 30." in Path("study/summary.md").read_text()
    assert "<b>" not in comparison._repr_html_()

    costs = pd.DataFrame(comparison.runs).set_index(["strategy", "seed"])["evaluations"]
    for seed in range(1, 7):
        same = {"seed": seed, "evaluations": 2000}
        assert costs["007", seed] == peglab.evolve("triangle", **same, population=30).evaluations
        assert costs[odd, seed] == peglab.evolve("triangle", **same, mutation=late).evaluations
        assert costs["blind", seed] == peglab.search("triangle", blind, **same).evaluations

    assert printed("report study --out again") == comparison.to_dict()
    assert printed("check study")["results"][0]["verdict"] == "cannot_be_rerun"


def test_named_settings_can_be_checked_and_merged_without_python():
    strategies = {"small": {"population": 20}, "patient": {"patience": 9}}
    for folder, seed, runs in [("a", 1, 4), ("b", 5, 4), ("whole", 1, 8)]:
        whole = peglab.compare("arrow", strategies, seed=seed, runs=runs, out=folder)
    assert printed("report a b --out merged") == whole.to_dict()
    assert printed("check merged")["holds"]


def test_shared_keywords_go_to_each_strategy_that_has_them():
    strategies = {"classic": {}, "big": {"population": 500}, "blind": blind}
    comparison = peglab.compare("cross", strategies, runs=2, population=[20, 30])
    groups = comparison.to_dict()["groups"]
    assert [group["settings"].get("population") for group in groups] == [20, 30, 500, None]


@pytest.mark.parametrize(
    ("strategies", "keywords", "message"),
    [
        ({"classic": {"strategy": "guided"}}, {}, "a built-in strategy has that name"),
        ({"climb": {"strategy": "anneal"}}, {}, "a built-in strategy has that name"),
        ({"classic": {"mutation": late}}, {}, "a built-in strategy has that name"),
        ({"climb": {"mutation": late}}, {}, "only textbook has operators"),
        ({"climb": {"population": 20}}, {}, "does not use --population"),
        ({"": {}}, {}, "a name must be"),
        ({"a": {"population": 20}, "a ": {"population": 30}}, {}, "two strategies are named"),
        ({"a": {"population": 5}, "classic": {}}, {}, "survivors"),
        ({"classic": {}}, {"strategy": "guided"}, "not both"),
        ({}, {}, "0 groups"),
    ],
)
def test_a_group_that_would_mislead_is_refused(strategies, keywords, message):
    with pytest.raises(peglab.Error, match=message):
        peglab.compare("cross", strategies, runs=2, **keywords)


def test_a_name_that_may_be_misspelled_gets_a_note(capsys):
    peglab.compare("cross", {"anneel": {}}, runs=2)
    assert '"anneel" is no built-in strategy' in capsys.readouterr().err


# A fingerprint does not look inside a library, so what is kept here is no part of the code.
unseen = types.ModuleType("unseen")
unseen.__file__ = "site-packages/unseen.py"


def counted(patience=10**6):
    """An algorithm that counts its runs, and can be made to fail in one."""

    def algorithm(task):
        unseen.runs += 1
        if unseen.runs == unseen.fails_at:
            raise KeyboardInterrupt
        for _ in range(unseen.skips):
            task.dice.fraction()
        while task.evaluations < patience:
            task.evaluate(task.start)

    return algorithm


def runs_made(algorithm, out, fails_at=None, skips=0):
    unseen.runs, unseen.fails_at, unseen.skips = 0, fails_at, skips
    rows = peglab.compare("triangle", {"mine": algorithm}, runs=40, evaluations=300, out=out).runs
    return rows, unseen.runs


# Thirty runs had finished. Five of them are tried again, or one if that differs already.
@pytest.mark.parametrize("out", ["study", None])
@pytest.mark.parametrize(
    ("patience", "skips", "more"), [(10**6, 0, 5 - 30), (10**6, 1, 1), (999, 0, 0)]
)
def test_runs_that_were_cut_short_are_kept_unless_the_code_has_changed(out, patience, skips, more):
    with pytest.raises(KeyboardInterrupt):
        runs_made(counted(), out, fails_at=33)
    rows, made = runs_made(counted(patience), "fresh", skips=skips)
    assert runs_made(counted(patience), out, skips=skips) == (rows, made + more)


def test_a_finished_comparison_runs_the_users_code_anew():
    assert runs_made(counted(), "study") == runs_made(counted(), "study")


def test_a_fingerprint_follows_helpers_and_values_but_not_lines():
    source = """
RATE = 0.1
class Helper:
    def step(self): return [RATE for _ in "a"]
def mine(task, tries=3): return Helper().step() and tries < 5
"""

    def of(source):
        names = {"__name__": "notebook"}
        exec(source, names)  # noqa: S102
        return fingerprint(names["mine"])

    edits = [("0.1", "0.2"), ('"a"', '"b"'), ("=3", "=4"), ("<", "<="), ("5", "6")]
    assert of(source) == of("# moved\n" + source)
    assert len({of(source), *(of(source.replace(*edit)) for edit in edits)}) == 6


def test_a_comparison_can_be_saved_afterwards():
    strategies = {"classic": {}, "late": {"mutation": late}}
    comparison = peglab.compare("cross", strategies, runs=5, style="wood")
    folder = pickle.loads(pickle.dumps(comparison)).save("study")
    assert json.loads((folder / "summary.json").read_text()) == comparison.to_dict()
    with pytest.raises(peglab.Error, match="different experiment"):
        peglab.compare("plus", runs=5).save("study")
