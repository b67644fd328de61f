import nbformat
from conftest import ROOT
from nbclient import NotebookClient


def test_the_tour_runs_and_shows_its_results() -> None:
    notebook = nbformat.read(ROOT / "examples/python/tour.ipynb", as_version=4)
    NotebookClient(notebook, timeout=300).execute(cwd=".")
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert any("<iframe" in output.get("data", {}).get("text/html", "") for output in outputs)
    assert not [output.text for output in outputs if "Warning" in output.get("text", "")]
