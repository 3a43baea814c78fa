import signal

import pytest

# A shell's background job starts with Ctrl-C ignored, and so would the commands that it runs.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
