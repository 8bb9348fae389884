"""A search can be stopped, shares the interpreter, and gives its memory back."""

import os
import subprocess
import sys
import threading
from pathlib import Path

import pytest

import quadrille

#: No search finishes this: there are over 10**39 ways to pair off 60 points.
PAIRS = "quadrille.Problem([[a, b] for a in range(60) for b in range(a)], costs=range(1770))"
EMPTY = "[[0] * 16] * 16"
ENDLESS = [
    f"list({PAIRS}.covers(**limits))",
    f"{PAIRS}.count(**limits)",
    f"{PAIRS}.count(threads=2, **limits)",
    f"{PAIRS}.cheapest(10**9, **limits)",
    f"quadrille.count({EMPTY}, **limits)",
]


def python(*arguments, **variables):
    """What a new interpreter prints. The time limit is only there to end one that hangs."""
    command, env = [sys.executable, *arguments], os.environ | variables
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, env=env, timeout=600).stdout


@pytest.mark.parametrize("limits", [{"max_steps": 1000}, {"timeout": 0}])
@pytest.mark.parametrize("search", ENDLESS)
def test_a_limit_is_an_exception(search, limits):
    with pytest.raises(quadrille.LimitReached):
        eval(search, {"quadrille": quadrille, "limits": limits})


@pytest.mark.parametrize("search", ENDLESS)
def test_ctrl_c_stops_a_search(search):
    # With so long a switch interval, the other thread runs only if the search lets go of the GIL.
    # It waits for processor time, so the search is well under way however busy the machine is.
    script = f"""
import os, quadrille, signal, sys, threading, time

def interrupt():
    time.sleep(0.01)
    start = time.process_time()
    while time.process_time() < start + 0.2:
        time.sleep(0.01)
    os.kill(os.getpid(), signal.SIGINT)

signal.signal(signal.SIGINT, signal.default_int_handler)
sys.setswitchinterval(1000)
threading.Thread(target=interrupt, daemon=True).start()
limits = {{}}
try:
    {search}
except KeyboardInterrupt:
    print("stopped")
"""
    assert python("-c", script) == "stopped\n"


def test_threads_share_a_problem():
    problem = quadrille.Problem([[a, b] for a in range(12) for b in range(a)])
    counts = []
    threads = [threading.Thread(target=lambda: counts.append(problem.count())) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert counts == [11 * 9 * 7 * 5 * 3] * 4


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_a_million_small_calls_take_flat_memory():
    # `ru_maxrss` would not do: a child starts with its parent's peak.
    script = """
import pathlib, quadrille

for calls in 10_000, 1_000_000:
    for call in range(calls):
        next(quadrille.covers([[call], ["b"], [call, "b"]]))
        if call % 50 == 0:
            quadrille.solve(".4.22........231")
    print(pathlib.Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
"""
    before, after = map(int, python("-c", script).split())
    # In KiB. The least leak in each call takes twice this. It leaves room for the thread and the
    # heap of a call that a busy machine holds up.
    assert after - before < 8000


def test_dask_spreads_a_count_over_a_local_cluster():
    example = Path(__file__).parents[1] / "examples/count_with_dask.py"
    assert python(example, "10", DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT="600s") == "724\n"
