"""What the tests of rough input share."""

EXTRAS = ["+2", "-3", "d6", "2d8+1", "Jan 8", "2027-01-08", "3 days", "lantern", "Sable's"]
KINDS = {
    "photo": "Picture",
    "voice": "Voice message",
    "video": "Video",
    "animation": "GIF",
    "audio": "Audio",
    "document": "File",
    "sticker": "Sticker",
    "video_note": "Video message",
}


def attached(kind):
    return {kind: ("map.pdf", b"data") if kind == "document" else b"data"}


def files(room):
    return [message.file.kind for message in room.messages if message.file]


def spoiler(text, words):
    return {"type": "spoiler", "offset": text.index(words), "length": len(words)}


def hidden(message):
    """The covered parts of a message."""
    units = message.text.encode("utf-16-le")
    spans = [
        (each["offset"], each["length"]) for each in message.entities if each["type"] == "spoiler"
    ]
    return [units[2 * at : 2 * (at + size)].decode("utf-16-le") for at, size in spans]
