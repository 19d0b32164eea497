"""A picture, recording, sticker or file that a message carries."""

from typing import Literal

from msgspec import Struct

from core.i18n import N_, _

MediaKind = Literal[
    "photo", "animation", "video", "video_note", "voice", "audio", "sticker", "document"
]

_LABELS: dict[MediaKind, str] = {
    "photo": N_("🖼 Picture"),
    "animation": N_("🎞 GIF"),
    "video": N_("🎬 Video"),
    "video_note": N_("📹 Video message"),
    "voice": N_("🎤 Voice message"),
    "audio": N_("🎵 Audio"),
    "sticker": N_("🏷 Sticker"),
    "document": N_("📎 File"),
}


class Media(Struct, frozen=True, omit_defaults=True):
    kind: MediaKind
    file: str  # Telegram's id for it
    spoiler: bool = False
    name: str = ""  # a file's name, or a sticker's emoji

    @property
    def label(self) -> str:
        """What stands for it in a recap or the story."""
        return " · ".join(filter(None, (_(_LABELS[self.kind]), self.name)))

    @property
    def takes_caption(self) -> bool:
        return self.kind not in ("sticker", "video_note")
