"""The examples, the notebook, and the code in the docs."""

import base64
import doctest
import re
import subprocess
import sys

import nbformat
import pytest
from nbclient import NotebookClient

import peglab
from deap_walks import deap_ga
from peglab._fingerprint import fingerprint
from pymoo_vectors import pymoo_ga
from support import PROJECT, blind, command


def test_deap_and_pymoo_stand_in_one_report_with_wins_that_replay():
    strategies = {"classic": {}, "deap": deap_ga, "pymoo": pymoo_ga}
    before = fingerprint(strategies)
    comparison = peglab.compare("triangle", strategies, runs=8, evaluations=3000, out="study")
    assert fingerprint(strategies) == before is not None
    for group in comparison.to_dict()["groups"][1:]:
        name, seed = group["strategy"], group["best_seed"]
        assert group["solved"] > 0
        run = peglab.search("triangle", strategies[name], seed=seed, evaluations=3000)
        assert "Genius" in command(f"replay triangle '{run.game}'").stdout
    assert max(row["evaluations"] for row in comparison.runs) <= 3000


def pictures(result):
    found = re.findall(r'src="data:image/[\w+]+;base64,([^"]+)"', result._repr_html_())
    return [base64.b64decode(data) for data in found]


def test_each_result_shows_as_its_pictures():
    run = peglab.evolve("triangle", seed=1)
    folder = run.save("run")
    assert pictures(run) == [(folder / name).read_bytes() for name in ("evolution.gif", "game.gif")]
    assert pictures(run.game) == pictures(run)[1:]
    assert pictures(peglab.evolve("triangle", seed=1, style="wood"))[1] != pictures(run)[1]
    assert len(pictures(peglab.search("triangle", blind, seed=1))) == 2
    for result in (peglab.solve("cross"), peglab.problem("cross", name='"><b>')):
        assert [picture[:3] for picture in pictures(result)] == [b"GIF"]
        assert "<b>" not in result._repr_html_()
    comparison = peglab.compare("cross", runs=3, out="study")
    assert pictures(comparison)[0] == (folder.parent / "study/solved.svg").read_bytes()


def test_the_lab_is_stored_without_outputs_and_runs():
    notebook = nbformat.read(PROJECT / "examples/lab.ipynb", as_version=4)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert not any(cell.outputs or cell.execution_count for cell in cells)
    NotebookClient(notebook).execute()
    assert all(cell.outputs for cell in cells)
    assert not any(output.get("name") == "stderr" for cell in cells for output in cell.outputs)
    assert command("report output/lab").returncode == 0


def test_long_work_shows_its_progress_in_a_notebook():
    source = "import peglab, time\npeglab.compare('cross', {'slow': lambda task: time.sleep(0.4)}, runs=5);"
    client, shown = (
        NotebookClient(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)])),
        [],
    )
    process = client.process_message

    def spy(message, *rest):
        if message["msg_type"].endswith("display_data"):
            shown.append(message["content"]["data"].get("text/plain"))
        return process(message, *rest)

    client.process_message = spy
    client.execute()
    assert re.match(r"\d of 5 runs", shown[0]) and shown[-1] is None


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_code_in_the_docs_runs(page):
    text = (PROJECT / page).read_text(encoding="utf-8")
    blocks = re.findall(r"```python\n(.*?)```", text, re.DOTALL)
    assert blocks
    with open("page.py", "w", encoding="utf-8") as script:
        script.write("\n".join(blocks))
    subprocess.run([sys.executable, "page.py"], check=True)


def test_the_packages_own_example_runs():
    assert doctest.testmod(peglab) == (0, 3)
