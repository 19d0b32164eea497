"""Text as HTML and as Markdown. Whatever people typed stays text in both."""

import re
from html import escape
from typing import Literal
from urllib.parse import quote

from core.embedded import Embedded
from core.i18n import _
from core.media import Media
from core.text import Mark, Text, mark, parts

type Size = Literal["cover", "plate", "portrait", "face"]

_SIDES: dict[Size, int] = {"cover": 1280, "plate": 1280, "portrait": 400, "face": 128}  # pixels
_PICTURE_FILE = re.compile(r"\.(png|jpe?g|webp)$", re.I)
_SAFE_LINK = re.compile(r"(?:https?://|tg://(?!user)|mailto:)", re.I)
_IN_SUPERGROUP = re.compile(r"-1([0-9]{12})/([0-9]+)/([0-9]+)")
_TAGS = {
    "bold": "b",
    "italic": "i",
    "underline": "u",
    "strikethrough": "s",
    "code": "code",
    "pre": 'code class="block"',
    "blockquote": "q",
    "expandable_blockquote": "q",
    "spoiler": 'span class="spoiler" tabindex="0"',
}
_FENCES = {
    "bold": ("**", "**"),
    "italic": ("*", "*"),
    "strikethrough": ("~~", "~~"),
    "underline": ("<ins>", "</ins>"),
    "code": ("<code>", "</code>"),
    "pre": ("<code>", "</code>"),
}
_INLINE_SIGN = re.compile(r"[\\`*_\[\]|~#$]|!$")
_BLOCK_SIGN = re.compile(r"^((?:> )*(?:[0-9]+(?=[.)])|(?=[-+=])))")


def _address(mark: Mark) -> str:
    """Where a link leads, if it is safe. Only a supergroup's messages have addresses."""
    if mark.style == "message" and (found := _IN_SUPERGROUP.fullmatch(mark.value)):
        return "https://t.me/c/" + "/".join(str(n) for n in map(int, found.groups()) if n)
    safe = mark.style == "link" and _SAFE_LINK.match(mark.value)
    return quote(mark.value, safe="%/:?#@!$&+,;=") if safe else ""


def html(text: Text) -> str:
    return "".join(escape(part) if isinstance(part, str) else _tagged(part) for part in parts(text))


def _tagged(mark: Mark) -> str:
    address = _address(mark)
    tag = f'a href="{escape(address)}" rel="noreferrer"' if address else _TAGS.get(mark.style)
    return f"<{tag}>{html(mark.parts)}</{tag.split()[0]}>" if tag else html(mark.parts)


def named(media: Media, link: str = "") -> Mark:
    """Its name, as a link to the message. A spoiler's file name would give it away."""
    label = mark("message", media.label, link)
    return mark("spoiler", label) if media.spoiler else label


def _is_picture(media: Media) -> bool:
    sent_as_file = media.kind == "document" and _PICTURE_FILE.search(media.name)
    return media.kind == "photo" or bool(sent_as_file)


def is_open_picture(media: Media | None) -> bool:
    return bool(media and _is_picture(media) and not media.spoiler)


def figure(media: Media, size: Size, link: str) -> bytes | Embedded:
    """Media as HTML. A cover or a face that can't be fetched is named elsewhere, so not here."""
    name = f'<p class="note">{html(named(media, link))}</p>' * (size not in ("cover", "face"))
    if not _is_picture(media):
        return name.encode()
    before, after = f'<img class="{size}" alt="{escape(media.label)}" src="', '">'
    if media.spoiler:
        label = escape(_("Spoiler"))
        before, after = f"<details><summary>{label}</summary>{before}", f"{after}</details>"
    return Embedded(media.file, _SIDES[size], before.encode(), after.encode(), name.encode())


def markdown(text: Text) -> str:
    lines = (_BLOCK_SIGN.sub(r"\1\\", line.strip()) for line in _inline(text).strip().splitlines())
    return re.sub(r"(?<=.)\n(?=.)", "  \n", "\n".join(lines))


def _inline(text: Text) -> str:
    # Entities, unlike backslashes, hold in every dialect and inside a tag.
    return "".join(
        _INLINE_SIGN.sub(r"\\\g<0>", escape(part, quote=False))
        if isinstance(part, str)
        else _fenced(part)
        for part in parts(text)
    )


def _fenced(mark: Mark) -> str:
    inner = _inline(mark.parts)
    if mark.style == "spoiler":
        label, hidden = escape(_("Spoiler")), "<br>".join(inner.splitlines())
        return f"▒<details><summary>{label}</summary>{hidden}</details>"
    if mark.style.endswith("blockquote"):
        return "\n" + "".join(f"> {line.strip()}\n" for line in inner.splitlines()) + "\n"
    address = _address(mark)
    before, after = ("[", f"]({address})") if address else _FENCES.get(mark.style, ("", ""))
    # A fence must touch its words, and can't cross a line.
    return (
        re.sub(r"\S(?:.*\S)?", lambda words: before + words[0] + after, inner) if after else inner
    )
