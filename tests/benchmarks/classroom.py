"""Thirty pupils open a served lesson, on loopback: python tests/benchmarks/classroom.py [LESSON ...]

Each pupil is a plain HTTP client, so the times are the server's and leave out the browser's drawing.
"""

import statistics
import sys
import tempfile
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil

sys.path.insert(0, str(Path(__file__).parents[1]))
from driving import free_port, server

PUPILS = 30


def open_page(address, pupil):
    """Seconds until the whole page has arrived."""
    request = urllib.request.Request(address, headers={"Cookie": f"dicelib-name=Pupil{pupil}"})
    started = time.perf_counter()
    page = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=300).read().decode()
    assert "vnd.jupyter.widget-view" in page and "error when executing" not in page, page[-500:]
    return time.perf_counter() - started


def main(lesson):
    with tempfile.TemporaryDirectory() as scratch:
        folder, port = Path(scratch), free_port()
        with server(["-m", "dicelib", "serve", "course", "--port", str(port)], port, folder / "log") as process:
            name = next((folder / "course").glob(f"{lesson:02}-*.ipynb")).name
            address = f"http://127.0.0.1:{port}/voila/render/{name}"
            with ThreadPoolExecutor(PUPILS) as pool:
                times = list(pool.map(open_page, [address] * PUPILS, range(PUPILS)))
            everything = [psutil.Process(process.pid), *psutil.Process(process.pid).children(recursive=True)]
            sizes = [p.memory_full_info() for p in everything]
            memory = sum(getattr(size, "pss", size.uss) for size in sizes) / 1e9
            alone = open_page(address, PUPILS)
    print(
        f"{name}: one pupil {alone:.1f} s. {PUPILS} at once: first {min(times):.0f} s, median "
        f"{statistics.median(times):.0f} s, last {max(times):.0f} s; {memory:.1f} GB."
    )


if __name__ == "__main__":
    for lesson in sys.argv[1:] or ["3", "10"]:
        main(int(lesson))
