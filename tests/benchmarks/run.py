"""dicelib beside its peers, in one run.

    python tests/benchmarks/run.py [patterns sums asking simulation repaint import solver]

Every timing is made in a new process, so caches are cold. Imports are outside the timing, and
each contender's result must equal ours.
On a busy machine, BENCHMARK_CLOCK=cpu times the processor, not the wall clock.
"""

import gc
import hashlib
import json
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

import jobs
import repaint

REPEATS, PATIENCE = 5, 120
clock = time.process_time if os.environ.get("BENCHMARK_CLOCK") == "cpu" else time.perf_counter


def measure(job, *arguments):
    """The median seconds, the result's digest, and the extra MB. A slow job runs once."""
    runs = []
    while len(runs) < REPEATS and sum(run[0] for run in runs) < 15:
        command = [sys.executable, __file__, "--job", job, *map(str, arguments)]
        try:
            output = subprocess.run(command, stdout=subprocess.PIPE, check=True, timeout=PATIENCE).stdout
        except subprocess.TimeoutExpired:
            return float("inf"), None, 0
        runs.append(json.loads(output))
    return statistics.median(run[0] for run in runs), runs[0][1], max(run[2] for run in runs)


def peak_megabytes():
    if sys.platform == "win32":
        import psutil

        return psutil.Process().memory_info().peak_wset / 1e6
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


def run_job(name, *arguments):
    work = getattr(jobs, name)(*map(int, arguments))
    gc.collect()  # so that neither side is timed tidying up after its imports
    before, started = peak_megabytes(), clock()
    result = work()
    seconds, extra = clock() - started, peak_megabytes() - before
    digest = hashlib.sha256(repr(jobs.plain(result)).encode()).hexdigest()
    print(json.dumps([seconds, digest, extra]))


def race(title, target, ours, peers, *arguments, same=True):
    mine, digest, _ = measure(ours, *arguments)
    times = {}
    for peer in peers:
        times[peer], theirs, _ = measure(peer, *arguments)
        assert not same or theirs in (digest, None), f"{peer} disagrees"
    shown = ", ".join(
        f"{p} {f'{t * 1000:,.0f} ms' if t < PATIENCE else f'over {PATIENCE} s'}" for p, t in times.items()
    )
    ratio = min(times.values()) / mine
    print(
        f"{title}: ours {mine * 1000:,.1f} ms; {shown}. {ratio:,.2f} times faster (target {target}).",
        flush=True,
    )


def main(parts):
    os.environ.update(TQDM_DISABLE="1", DICELIB_PROGRESS="off")
    if "patterns" in parts:
        for n in (20, 30):
            race(f"patterns of {n}d{n}", 30, "our_patterns", ["icepool_patterns", "dyce_patterns"], n)
    if "sums" in parts:
        race("sums of 1000d6", 300, "our_sums", ["icepool_sums", "dyce_sums", "sympy_sums"], 1000)
    if "asking" in parts:
        target = round(1 / 1.2, 2)  # at most 1.2 times icepool's time
        race("the highest 10 of 20d12", target, "our_highest", ["icepool_highest"])
        race("the same, asked in words", target, "our_highest_in_words", ["icepool_highest"])
        race("the longest run in 30d20", target, "our_runs", ["icepool_runs"])
        race(
            "totals of 100 mixed dice", target, "our_mixed_totals", ["icepool_mixed_totals", "icepool_mixed_one_by_one"]
        )
        race("the total of 20 cards from six packs", 1, "our_cards", ["icepool_cards"])
    if "simulation" in parts:
        race("10 million throws of 6d6", 1, "our_simulation", ["numpy_throws"], 10**7, same=False)
        seconds, _, extra = measure("our_simulation", 10**8)
        print(f"100 million throws: {seconds:.1f} s, {extra:.0f} MB extra (target under 100).")
    if "import" in parts:
        race("import and one count", 4, "our_import", ["heavy_import"], same=False)
    if "solver" in parts:
        seconds, _, extra = measure("our_solver")
        print(f"yahtzee.solve: {seconds:.1f} s, {extra:.0f} MB extra.")
    if "repaint" in parts:
        repaint.main(Path(__file__).parent)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--job"]:
        run_job(*sys.argv[2:])
    else:
        main(sys.argv[1:] or ["patterns", "sums", "asking", "simulation", "import", "solver", "repaint"])
