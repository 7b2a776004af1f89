"""Sending each distinct answer to a worker, and turning whatever goes wrong there into that answer's judgement."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future, as_completed
from importlib import import_module
from typing import Any, TypeAlias

from pacsym.advice import with_same_advice
from pacsym.gradebook.judgement import Assignment, Judgement
from pacsym.gradebook.table import one_line
from pacsym.workers import GuardedPool, Limits, WorkerLost, available_cores, run_guarded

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
    limits = Limits(limits.seconds, limits.megabytes, (_JUDGING, _STEPS) if derivations else (_JUDGING,))
    useful = len(texts) if derivations else -(-len(texts) // _ANSWERS_WORTH_A_WORKER)
    task = "judge_derivation" if derivations else "judge_answer"
    judgements: dict[str, Judgement] = {}
    futures: dict[Future[Judgement], str] = {}
    report = progress or (lambda done, total: None)
    report(0, len(texts))
    with _submitter(executor, max(1, min(workers or available_cores(), useful)), limits) as submit:
        try:
            trial = submit("require_answerable", assignment, derivations)
            for text in texts:
                futures[submit(task, assignment, text)] = text
            with contextlib.suppress(WorkerLost):  # under limits that tight, each row will say so
                trial.result()
            for future in as_completed(futures):
                judgements[futures[future]] = _judgement(future)
                report(len(judgements), len(texts))
        finally:
            for future in futures:
                future.cancel()
    return judgements


@contextlib.contextmanager
def _submitter(executor: Executor | None, workers: int, limits: Limits) -> Iterator[Callable[..., Future[Any]]]:
    if isinstance(executor, GuardedPool):
        yield lambda *task: executor.submit(_perform, *task)
    elif executor is not None:
        yield lambda *task: executor.submit(run_guarded, limits, with_same_advice(_perform), *task)
    else:
        pool = GuardedPool(workers, limits.seconds, limits.megabytes, limits.preload)
        try:
            yield lambda *task: pool.submit(_perform, *task)
        finally:
            pool.shutdown(cancel_futures=True)


def _perform(task: str, *arguments: object) -> Any:
    """Tasks go by name, so that only the workers import the prover."""
    return getattr(import_module(_JUDGING), task)(*arguments)


def _judgement(future: Future[Judgement]) -> Judgement:
    try:
        return future.result()
    except WorkerLost as lost:
        return Judgement("unknown", f"Not checked. {lost}")
    except Exception as error:
        return Judgement("unknown", f"Not checked. The check failed with {one_line(repr(error), 200)}.")
