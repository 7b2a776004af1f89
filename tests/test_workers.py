import os
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

from pacsym.errors import InputError
from pacsym.files import decode
from pacsym.workers import GuardedPool, Limits, WorkerLost, run_guarded


def is_running(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


def test_tasks_run_in_another_process_that_is_kept_and_then_ended():
    with GuardedPool(1) as pool:
        first, second = pool.submit(os.getpid).result(), pool.submit(os.getpid).result()
        assert list(pool.map(pow, [2, 3], [10, 2])) == [1024, 9]
        assert pool.submit(int, "ff", base=16).result() == 255
    assert first == second != os.getpid()
    assert not is_running(first)


@pytest.mark.parametrize(
    ("task", "cause"),
    [
        ((time.sleep, 600), "out of time: the limit is 2 s"),
        ((pow, 9, 9**9), "out of time"),  # never returns to the interpreter, so no signal handler could stop it
        ((os._exit, 1), "died"),
        ((os.abort,), "died"),
        pytest.param(
            (bytearray, 10**9),
            "out of memory: the limit is 300 MB",
            marks=pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit"),
        ),
    ],
)
def test_a_lost_task_costs_no_other(task, cause):
    with GuardedPool(1, seconds=2, megabytes=300) as pool:
        before, lost, after = pool.submit(abs, -1), pool.submit(*task), pool.submit(abs, -2)
        with pytest.raises(WorkerLost, match=cause):
            lost.result()
        assert (before.result(), after.result()) == (1, 2)


def test_time_in_the_queue_is_not_counted():
    with GuardedPool(1, seconds=1.5) as pool:
        assert list(pool.map(time.sleep, [0.4] * 5)) == [None] * 5


def test_errors_arrive_as_themselves_and_printing_does_no_harm():
    with GuardedPool(1) as pool:
        assert pool.submit(print, "noise", flush=True).result() is None
        with pytest.raises(InputError, match="notes is a PDF"):
            pool.submit(decode, b"%PDF-1.4", "notes").result()
        with pytest.raises(TypeError, match="pickle"):
            pool.submit(open, os.devnull).result()
        assert pool.submit(abs, -3).result() == 3


def test_a_module_that_cannot_be_preloaded_is_named():
    with GuardedPool(1, preload=["no_such_module"]) as pool, pytest.raises(ImportError, match="no_such_module"):
        pool.submit(abs, 1).result()


def test_cancelling_stops_the_running_task():
    pool = GuardedPool(1, seconds=600)
    pid = pool.submit(os.getpid).result()
    running, queued = pool.submit(time.sleep, 600), pool.submit(abs, 1)
    while not running.running():
        time.sleep(0.01)
    pool.shutdown(cancel_futures=True)
    assert isinstance(running.exception(), WorkerLost)
    assert queued.cancelled()
    assert not is_running(pid)


@pytest.mark.parametrize("kind", [ThreadPoolExecutor, ProcessPoolExecutor])
def test_any_executor_survives_a_guarded_crash(kind):
    limits = Limits(seconds=60, megabytes=300)
    with kind(1) as executor:
        assert isinstance(executor.submit(run_guarded, limits, os.abort).exception(), WorkerLost)
        assert executor.submit(run_guarded, limits, abs, -4).result() == 4


def test_a_script_needs_no_main_guard_and_no_shutdown(tmp_path):
    script = tmp_path / "script.py"
    script.write_text("from pacsym.workers import *\nprint(GuardedPool(2).submit(abs, -5).result())")
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=120)
    assert (done.stdout, done.stderr) == ("5\n", "")
