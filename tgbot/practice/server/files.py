from dataclasses import dataclass
from io import BytesIO
from mimetypes import guess_type

from PIL import Image

from tgbot.practice.server.wire import Json, present

MB = 1024 * 1024
MAX_UPLOAD, MAX_DOWNLOAD, MAX_PHOTO = 50 * MB, 20 * MB, 10 * MB


@dataclass(frozen=True)
class File:
    id: str
    kind: str  # "photo" or "document"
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
        return {"document": self.json() | present(file_name=self.name, mime_type=mime_type)}


def picture_size(data: bytes) -> tuple[int, int] | None:
    try:
        return Image.open(BytesIO(data)).size
    except (OSError, Image.DecompressionBombError):
        return None
