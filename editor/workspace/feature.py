from tilewright.editor.workbench import Workbench


def install(bench: Workbench) -> None:
    pass
