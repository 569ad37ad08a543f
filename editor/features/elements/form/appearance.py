"""How an element looks, and what it is called."""

from dataclasses import replace

from tilewright.editor.features.elements import steering
from tilewright.editor.features.elements.form.pictures import Pictures
from tilewright.editor.features.elements.form.traits import TraitSheet
from tilewright.editor.features.elements.icons import element_icon
from tilewright.editor.ui import art
from tilewright.editor.ui.widgets.layouts import column
from tilewright.engine import elements as limits
from tilewright.engine.elements import Element, plural_of
from tilewright.engine.palette import look_of
from tilewright.levels.catalogue import catalogue
from tilewright.resources.art.pictures import element_sprite
from tilewright.solver.wording import capitalised


class Appearance(TraitSheet):
    def __init__(self) -> None:
        super().__init__()
        self.card("Pictures")
        self.pictures = Pictures()
        self.pictures.changed.connect(self._setter("pictures"))
        self.add_row("pictures", "Your pictures", column(self.pictures))
        drawing = self.choice("Drawing", self._setter("art"), "Shown where it has no picture.")
        self.add_row("art", "Built-in drawing", drawing)
        self.card("Words")
        plural = self.text("Plural", self._setter("plural"))
        self.add_row("plural", "Plural", plural)
        group = self.text("Palette group", self._setter("group"), "Its heading in the palette.")
        self.add_row("group", "Palette group", group)

        def show(it: Element) -> None:
            look = look_of("R", self.rulebook.kinds.get("R")) if it.by_kind else None
            stages = [it.hits] if it.counts_down else range(1, min(it.hits, limits.MAX_HITS) + 1)
            icons = [art.sprite_icon(element_sprite(it, hits, it.size, look)) for hits in stages]
            self.pictures.show_pictures(it.pictures, icons)
            named = {each.art: capitalised(each.called()) for each in catalogue()} | {"": "Plain"}
            drawing.show_options(
                [
                    (
                        named.get(each) or each.replace("_", " ").capitalize(),
                        each,
                        element_icon(replace(it, art=each, pictures=())),
                    )
                    for each in dict.fromkeys(["", *steering.drawings(it), it.art])
                ],
                it.art,
            )
            plural.show_text(it.plural, plural_of(it.called()))
            group.show_text(it.group, plural_of(it.layer.capitalize()))

        self._showers.append(show)
