import os
import sys
import threading

import pytest
from PySide6.QtCore import QObject

from tilewright.editor.frame.jobs import Jobs, Latest, engine
from tilewright.editor.frame.workbench.activity import Activity
from tilewright.solver import warmup

from support.window import pump, wait_until


def until_cancelled(watch):
    while not watch.cancelled:
        threading.Event().wait(0.002)
    return "too late"


def test_work_runs_on_a_worker_and_every_callback_on_the_ui_thread(jobs):
    heard = []

    def hear(name):
        return lambda *args: heard.append((name, *args, threading.current_thread()))

    def work(watch):
        watch.report(0.5, "half")
        watch.publish("draft")
        return threading.current_thread()

    callbacks = {f"on_{name}": hear(name) for name in ("progress", "partial", "done", "end")}
    job = jobs.start("Work", work, needs_engine=False, **callbacks)
    wait_until(lambda: not job.running)
    ui, worker = threading.main_thread(), heard[2][1]
    assert worker is not ui
    assert heard == [
        ("progress", 0.5, "half", ui),
        ("partial", "draft", ui),
        ("done", worker, ui),
        ("end", ui),
    ]


def test_a_job_cancelled_after_its_work_ended_still_delivers_no_result(jobs):
    heard, finished = [], threading.Event()
    job = jobs.start(
        "Work",
        lambda watch: (watch.publish(1), finished.set()),
        on_done=heard.append,
        on_partial=heard.append,
        on_end=lambda: heard.append("end"),
        needs_engine=False,
    )
    assert finished.wait(30)
    job.cancel()
    wait_until(lambda: not job.running)
    assert heard == ["end"]


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a thread has no niceness of its own")
def test_work_gives_way_to_the_window_but_loading_the_rules_does_not(qapp, monkeypatch):
    niceness = {}
    monkeypatch.setattr(engine, "_loaded", threading.Event())
    monkeypatch.setattr(engine, "_prepare", lambda _: niceness.update(loading=os.nice(0)))
    jobs = Jobs()
    jobs.start("Work", lambda _: niceness.update(work=os.nice(0)))
    wait_until(lambda: not jobs.active)
    window = os.nice(0)
    assert niceness == {"loading": window, "work": min(window + 10, 19)}


def test_only_the_latest_job_delivers(jobs):
    heard, latest = [], Latest(jobs)
    latest.start("First", until_cancelled, on_done=heard.append, needs_engine=False)
    latest.start("Second", lambda _: "second", on_done=heard.append, needs_engine=False)
    wait_until(lambda: not jobs.active)
    assert heard == ["second"]


def test_destroying_the_owner_stops_the_job_silently(jobs):
    heard, owner = [], QObject()
    job = jobs.start(
        "Work", until_cancelled, owner=owner, on_end=lambda: heard.append(1), needs_engine=False
    )
    owner.deleteLater()
    wait_until(lambda: not job.running)
    assert heard == []


def test_bad_input_is_a_message_and_a_bug_is_an_exception(jobs, qtbot):
    messages = []
    jobs.failed.connect(messages.append)
    with qtbot.captureExceptions() as raised:
        jobs.start("Reading", lambda _: int("x"), needs_engine=False)
        jobs.start("Dividing", lambda _: 1 / 0, needs_engine=False)
        wait_until(lambda: not jobs.active)
    assert [message.split(":")[0] for message in messages] == ["Reading"]
    assert [kind for kind, *_ in raised] == [ZeroDivisionError]


def test_shutdown_waits_for_workers_and_starts_no_more(jobs):
    threads = threading.active_count()
    jobs.start("Work", until_cancelled, needs_engine=False)
    jobs.shutdown()
    late = jobs.start("Late", pytest.fail, needs_engine=False)
    pump()
    assert (threading.active_count(), jobs.active, late.running) == (threads, [], False)


def test_work_that_needs_the_rules_waits_for_them(jobs, monkeypatch):
    gate, order = threading.Event(), []
    monkeypatch.setattr(
        "tilewright.editor.frame.jobs.engine._prepare",
        lambda _: (gate.wait(30), order.append("ready")),
    )
    jobs.engine.ready = False
    jobs.start("Play", lambda _: order.append("played"))
    quick = jobs.start("Read", lambda _: order.append("read"), needs_engine=False)
    wait_until(lambda: not quick.running)
    gate.set()
    wait_until(lambda: not jobs.active)
    assert order == ["read", "ready", "played"]


def test_on_a_first_start_play_need_not_wait_for_the_bots(jobs, monkeypatch):
    rules, bots, order = threading.Event(), threading.Event(), []

    def compile_elsewhere(meanwhile):
        while not bots.wait(0.002):
            meanwhile()

    monkeypatch.setattr(engine, "_playable", threading.Event())
    monkeypatch.setattr(warmup, "is_compiled", lambda: False)
    monkeypatch.setattr(warmup, "can_play", rules.is_set)
    monkeypatch.setattr(warmup, "compile_elsewhere", compile_elsewhere)
    jobs.engine.ready = jobs.engine.play.ready = False
    jobs.start("Hint", lambda _: order.append("hinted"))
    jobs.engine.play.when_ready(lambda: order.append("played"))
    wait_until(lambda: "Compiling the rules" in jobs.engine.status)
    assert not order
    rules.set()
    wait_until(lambda: order)
    assert (order, jobs.engine.ready) == (["played"], False)
    bots.set()
    wait_until(lambda: not jobs.active)
    assert (order, jobs.engine.status) == (["played", "hinted"], "")


def test_if_the_rules_cannot_be_loaded_nothing_waits_for_ever(jobs, monkeypatch, qtbot):
    monkeypatch.setattr("tilewright.editor.frame.jobs.engine._prepare", lambda _: 1 / 0)
    jobs.engine.ready = False
    with qtbot.captureExceptions() as raised:
        job = jobs.start("Play", pytest.fail)
        wait_until(lambda: not jobs.active)
    assert (job.cancelled, len(raised)) == (True, 1)
    assert "could not be loaded" in jobs.engine.status


def test_the_status_bar_cancels_the_newest_job_that_it_shows(jobs, qtbot):
    activity = Activity(jobs)
    qtbot.addWidget(activity)
    older = jobs.start("Older", until_cancelled, needs_engine=False)
    newer = jobs.start("Newer", until_cancelled, needs_engine=False)
    quiet = jobs.start("Quiet", until_cancelled, needs_engine=False, quiet=True)
    activity.cancel()
    assert [job.cancelled for job in (older, newer, quiet)] == [False, True, False]
