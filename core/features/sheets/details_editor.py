"""The pages that show and change a sheet's portrait, description and rule texts."""

from functools import partial

from core.cards import Answer, Card, Choice, Page, back, done, grid, opens
from core.engine.buttons import digest
from core.engine.changes import is_secret, sheet_title
from core.features.sheets import details, owners
from core.features.sheets.editor import SheetEditor
from core.features.sheets.wording import visible_profile, visible_sheet
from core.i18n import _
from core.text import Text, bold, italic, joined

DETAILS: Page = ("details",)


class DetailsEditor(SheetEditor):
    def page(self, path: Page) -> Card | None:
        table, seat = self.table, self.seat
        # A page can't hold a whole name.
        names = {f"n{digest(note.name)}": note.name for note in visible_sheet(table, seat).notes}
        match path:
            case ("details",):
                return self._details(list(names.values()))
            case ("portrait",) if portrait := visible_profile(table, seat).portrait:
                return Card([bold(sheet_title(table, seat))], media=portrait)
            case ("picture",):
                question = _("Send the portrait, as a photo.")
                return Card([question], who=self.editors, on_reply=self._portrait, takes_media=True)
            case ("describe",):
                return self.ask(_("Write the description, or - for none."), self._describe)
            case ("texts",):
                choices = (opens(name, "text", key) for key, name in names.items())
                return self.menu(_("The text of which?"), *grid(choices, 2), up=DETAILS)
            case ("text", str(key)) if key in names:
                question = _("Write the text of “{name}”, or - for none.", name=names[key])
                return self.ask(question, partial(self._text, names[key]))
        return None

    def _details(self, names: list[str]) -> Card:
        table, seat = self.table, self.seat
        profile = visible_profile(table, seat)
        lines: list[Text] = [
            bold(sheet_title(table, seat)),
            italic(profile.description) if profile.description else "",
            *(joined(": ", [bold(n), profile.texts[n]]) for n in names if n in profile.texts),
        ]
        rows = [[back(), done(_("Close"))]]
        if owners.may_edit(table, seat):
            remove = Choice(_("Remove portrait"), "bare", self._remove_portrait, who=self.editors)
            rows[:0] = [
                [opens(_("Portrait…"), "picture"), *[remove] * bool(profile.portrait)],
                [
                    opens(_("Description…"), "describe"),
                    *[opens(_("Rule text…"), "texts")] * bool(names),
                ],
            ]
        return Card(lines, rows, table.seats.everyone, shareable=not is_secret(seat))

    def _portrait(self, words: str) -> Answer:
        profile = details.editable(self.table, self.seat)
        profile.portrait = details.picture_in(self.table.uow.said)
        if words:  # its caption
            self.check_spoilers(self.table.uow.said)
            self._describe(words)
        return Answer(to=DETAILS)

    def _remove_portrait(self) -> None:
        details.editable(self.table, self.seat).portrait = None

    def _describe(self, words: str) -> Answer:
        details.editable(self.table, self.seat).description = _or_none(words)
        return Answer(to=DETAILS)

    def _text(self, name: str, words: str) -> Answer:
        details.set_text(self.table, self.seat, name, _or_none(words))
        return Answer(to=DETAILS)


def _or_none(words: str) -> str:
    return "" if words == "-" else details.paragraph(words)
