"""The guide's step for what each code of the board means."""

from tilewright.editor.features.transfer.guide.code_table import CodeTable
from tilewright.editor.features.transfer.guide.form import Page
from tilewright.editor.features.transfer.guide.session import Session
from tilewright.editor.ui.widgets.layouts import column
from tilewright.engine.presets import PRESETS
from tilewright.resources.sentences import preset_name


class CodesPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        tip = "The rules that the levels play by, and the elements that a code can mean."
        self.add_box("Rulebook", lambda name: session.edit(rulebook=name), tip)
        self.codes = CodeTable(session, "Codes of the board", lambda at: at.sort != "goals")
        self.setLayout(column(self.form, self.codes, grow=self.codes))
        self.setFocusProxy(self.codes)
        self.refresh()

    def refresh(self) -> None:
        packs = self.session.survey.files[0].rulebook
        names = {"pack": f"The pack's: {preset_name(packs)}"}
        names |= {it: preset_name(PRESETS[it]) for it in PRESETS if it != packs.preset}
        self.offer("Rulebook", names, self.session.draft.rulebook)
