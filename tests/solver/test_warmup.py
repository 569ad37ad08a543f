from tilewright.solver import launch, warmup


def test_compilers_that_had_a_head_start_are_the_ones_waited_for(monkeypatch):
    started = []

    def start_module(module, part):
        started.append(launch.start_module("this"))
        return started[-1]

    monkeypatch.setattr(warmup, "start_module", start_module)
    monkeypatch.setattr(warmup, "is_compiled", lambda: True)
    warmup.start_compilers()
    assert not started
    monkeypatch.setattr(warmup, "is_compiled", lambda: False)
    warmup.start_compilers()
    warmup.compile_elsewhere()
    assert [process.returncode for process in started] == [0, 0]
