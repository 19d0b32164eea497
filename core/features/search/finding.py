"""/find: a page of matches, each with a snippet and a link."""

from msgspec import Struct

from core.cards import MAIN, Answer, Card, Choice, Page, back, done, opens
from core.engine.events import Said
from core.engine.pages import moment, page_buttons
from core.engine.prompts import numbered
from core.engine.table import Table
from core.features.notes.keeping import reader
from core.features.notes.menu import NotePages
from core.features.notes.showing import heading
from core.features.scenes.prose import pieces
from core.features.search import index
from core.features.search.words import locate, words_of
from core.i18n import _, ngettext
from core.refusal import Refusal
from core.store.models import Entry
from core.store.notebook import NoteRow
from core.text import Mark, Text, bold, excerpt, italic, mark, plain
from core.typed import limited

QUERY_LIMIT = 100  # characters
MOST_FOUND = 100
A_PAGE = 4
SNIPPET, LEAD = 70, 20  # characters in all, and before the match


class Query(Struct):
    text: Mark
    waited: bool = False  # a job has been started to bring the index up to date


def find(table: Table, said: Said) -> None:
    if said.words:
        Finding.offer(table, _query(said))
    else:
        Finding.offer(table, Query(Mark("", [])), ("ask",))


def _query(said: Said) -> Query:
    if not words_of(limited(said.words, _("Search"), QUERY_LIMIT)):
        raise Refusal(_("I search by words, and that has none. Try a word, or the start of one."))
    return Query(said.text)


class Finding(NotePages[Query]):
    kind = "find"
    State = Query

    def settle(self) -> None:
        game = self.table.game.id
        self.uow.session.save()  # a note may just have been edited from here
        if index.catch_up(game) and not self.state.waited:
            self.state.waited = True
            self.uow.job("index", 0, str(game), self.row.id)

    def reported(self, answer: object) -> None:
        self.state.waited = False

    def card(self, page: Page) -> Card | None:
        match page:
            case ():
                return self._results(0)
            case ("from", int(page_index)):
                return self._results(page_index)
            case ("ask",):
                question = _("What shall I look for? The start of a word will do.")
                return Card([question], who=self.table.seats.everyone, on_reply=self._asked)
            case ("entry", int(id), int(page_index)) if abs(id) < 2**63:
                entry = self.uow.session.one(Entry, id=id, game=self.row.game, undone=False)
                if entry and (text := self.table.journal.read(entry)):
                    last = [back("from", page_index), done(_("Close"))]
                    return Card([self._heading(entry), *pieces(text)], [last])
        return super().card(page)

    def _asked(self, words: str) -> Answer:
        assert self.uow.said
        self.state = _query(self.uow.said)
        return Answer(to=MAIN)

    def edited(self, said: Said) -> None:
        if said.command == "find" and said.words:
            self.state = _query(said)
            self.touch()

    def _results(self, page_index: int) -> Card:
        table, query = self.table, self.state.text
        words = words_of(plain(query))
        found = index.search(table, words, MOST_FOUND + 1)
        page_count = max(1, -(-min(len(found), MOST_FOUND) // A_PAGE))
        page_index %= page_count
        if len(found) > MOST_FOUND:
            count = _("Over {most} matches. Another word would narrow them.", most=MOST_FOUND)
        else:
            count = ngettext("{count} match", "{count} matches", len(found))
        lines: list[Text] = [["🔍 ", bold(query)], count if found else _("Nothing matches.")]
        if self.state.waited:
            lines.append(italic(_("I am still reading the story. This list will fill in.")))
        openers: list[Choice] = []
        first = page_index * A_PAGE
        for place, id in enumerate(found[first : first + A_PAGE], first + 1):
            row = index.document(self.uow.session, id)
            if isinstance(row, NoteRow) and row.is_for(reader(table)):
                head, text, opener = heading(row), row.text, self.opener(str(place), row.number)
            elif isinstance(row, Entry) and (text := mark("", table.journal.read(row) or ())).parts:
                head, opener = self._heading(row), opens(str(place), "entry", row.id, page_index)
            else:
                continue
            lines += [[f"\n{place}. ", head], _snippet(text, words)]
            openers.append(opener)
        last = [opens(_("Search again"), "ask"), done(_("Close"))]
        rows = [openers, page_buttons(page_index, page_count, "from"), last]
        return Card(lines, rows, shareable=bool(found))

    def _heading(self, entry: Entry) -> Text:
        arrow: Text = mark("message", "↗", entry.link) if entry.link else ""
        if not arrow and entry.prompt and (prompt := numbered(self.table, entry.prompt)):
            arrow = prompt.copies.linked("↗")
        speaker: Text = [bold(entry.speaker), " · "] if entry.speaker else ""
        return [speaker, moment(self.table, entry.at), [" ", arrow] * isinstance(arrow, Mark)]


def _snippet(text: Mark, words: list[str]) -> Text:
    """The words round the first match, formatted as they were, so spoilers stay covered."""
    whole = plain(text)
    start, end = next(filter(None, (locate(word, whole) for word in words[:3])), (0, 0))
    first = 0 if start <= LEAD else whole.find(" ", start - LEAD, start) + 1 or start - LEAD
    last = max(first + SNIPPET, end)
    before, match, after = (
        _in_one_line(excerpt(text, *span)) for span in ((first, start), (start, end), (end, last))
    )
    return whole and ["…" * bool(first), before, bold(match), after, "…" * (last < len(whole))]


def _in_one_line(text: Mark) -> Mark:
    parts = [p.replace("\n", " ") if isinstance(p, str) else _in_one_line(p) for p in text.parts]
    return Mark(text.style, list(parts), text.value)
