"""Sending each distinct answer to a worker, and turning whatever goes wrong there into that answer's judgement."""

import contextlib
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, Future, as_completed
from dataclasses import replace
from functools import partial
from typing import TypeAlias

from pacsym.advice import with_same_advice
from pacsym.gradebook.judgement import Assignment, Judgement
from pacsym.gradebook.table import one_line
from pacsym.workers import GuardedPool, Limits, WorkerLost, available_cores, call_by_name, run_guarded

Progress: TypeAlias = Callable[[int, int], object]

_JUDGING = "pacsym.gradebook.judging"
_STEPS = "pacsym.written.check_steps"
_ANSWERS_WORTH_A_WORKER = 4


def judge_all(
    assignment: Assignment,
    texts: Sequence[str],
    derivations: bool,
    limits: Limits,
    workers: int | None,
    executor: Executor | None,
    progress: Progress | None,
) -> dict[str, Judgement]:
    limits = replace(limits, preload=(_JUDGING, _STEPS) if derivations else (_JUDGING,))
    useful = len(texts) if derivations else -(-len(texts) // _ANSWERS_WORTH_A_WORKER)
    task = "judge_derivation" if derivations else "judge_answer"
    judgements: dict[str, Judgement] = {}
    futures: dict[Future[Judgement], str] = {}
    report = progress or (lambda done, total: None)
    report(0, len(texts))
    with contextlib.ExitStack() as cleanup:
        if executor is None:
            count = max(1, min(workers or available_cores(), useful))
            executor = GuardedPool(count, limits.seconds, limits.megabytes, limits.preload)
            cleanup.callback(executor.shutdown, cancel_futures=True)
        call = partial(call_by_name, _JUDGING)
        if not isinstance(executor, GuardedPool):
            call = partial(run_guarded, limits, with_same_advice(call))
        trial = executor.submit(call, "require_answerable", assignment, derivations)
        for text in texts:
            future = executor.submit(call, task, assignment, text)
            cleanup.callback(future.cancel)
            futures[future] = text
        with contextlib.suppress(WorkerLost):  # under limits that tight, each row will say so
            trial.result()
        for future in as_completed(futures):
            judgements[futures[future]] = _judgement(future)
            report(len(judgements), len(texts))
    return judgements


def _judgement(future: Future[Judgement]) -> Judgement:
    try:
        return future.result()
    except WorkerLost as lost:
        return Judgement("unknown", f"Not checked. {lost}")
    except Exception as error:
        return Judgement("unknown", f"Not checked. The check failed with {one_line(repr(error), 200)}.")
