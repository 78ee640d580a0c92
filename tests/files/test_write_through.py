"""Advice to the disk changes nothing in a file that is being written."""

import threading
import time

from kedro_dataprep.engines.files import write_through


def test_a_slowly_written_file_is_whole(tmp_path, monkeypatch):
    monkeypatch.setattr(write_through, "SECONDS_BETWEEN", 0.001)
    path, threads = tmp_path / "out", set(threading.enumerate())
    pieces = [bytes([n]) * 100_001 for n in range(10)]

    with write_through.written_through(path):
        time.sleep(0.01)  # while there is no file
        with path.open("wb") as file:
            for piece in pieces:
                file.write(piece)
                time.sleep(0.005)

    assert path.read_bytes() == b"".join(pieces)
    assert set(threading.enumerate()) <= threads
