"""Files and media, as Telegram stores and describes them."""

from dataclasses import dataclass
from io import BytesIO
from mimetypes import guess_type
from typing import Literal, get_args

from PIL import Image

from tgbot.practice.server.wire import Json, present

MB = 1024 * 1024
MAX_UPLOAD, MAX_DOWNLOAD, MAX_PHOTO = 50 * MB, 20 * MB, 10 * MB

Kind = Literal["photo", "animation", "video", "video_note", "voice", "audio", "sticker", "document"]
MEDIA: tuple[str, ...] = get_args(Kind)
CAPTIONLESS = ("sticker", "video_note")
COVERABLE = ("photo", "animation", "video")
_PICTURE = {"width": 320, "height": 320}
_DETAILS: dict[str, Json] = {
    "animation": _PICTURE | {"duration": 3},
    "video": _PICTURE | {"duration": 3},
    "video_note": {"length": 320, "duration": 3},
    "voice": {"duration": 3},
    "audio": {"duration": 3},
    "sticker": _PICTURE | {"type": "regular", "is_animated": False, "is_video": False},
}


@dataclass(frozen=True)
class File:
    id: str
    kind: str  # one of MEDIA
    name: str
    data: bytes

    def json(self) -> Json:
        return {"file_id": self.id, "file_unique_id": f"u{self.id}", "file_size": len(self.data)}

    def attached(self) -> Json:
        """The field that it makes in a message."""
        if self.kind == "photo":
            width, height = picture_size(self.data) or (1, 1)
            return {"photo": [self.json() | {"width": width, "height": height}]}
        mime_type, _ = guess_type(self.name)
        file = self.json() | present(file_name=self.name or None, mime_type=mime_type)
        also = {"document": file} if self.kind == "animation" else {}  # as Telegram does
        return {self.kind: file | _DETAILS.get(self.kind, {}), **also}


def picture_size(data: bytes) -> tuple[int, int] | None:
    try:
        return Image.open(BytesIO(data)).size
    except OSError, Image.DecompressionBombError:
        return None
