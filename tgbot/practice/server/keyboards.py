"""The checks on a reply_markup. A button that a phone would drop or ignore is refused."""

import re
from urllib.parse import parse_qs, urlsplit

from tgbot.practice.server.entities import URL
from tgbot.practice.server.wire import Json, bad

MAX_ROW, MAX_BUTTONS, MAX_DATA, MAX_PLACEHOLDER = 8, 100, 64, 64
ACTIONS = {"callback_data", "url", "copy_text", "switch_inline_query_current_chat"}
START_PARAMETER = re.compile(r"[A-Za-z0-9_-]{1,64}")


def checked_markup(markup: Json) -> Json:
    if markup.get("force_reply"):
        if len(markup.get("input_field_placeholder", "")) > MAX_PLACEHOLDER:
            raise bad("REPLY_MARKUP_INVALID")
        return markup
    if "keyboard" in markup:
        raise bad("the local server has no reply keyboards")
    rows = markup.get("inline_keyboard", [])
    if not isinstance(rows, list) or not all(isinstance(row, list) for row in rows):
        raise bad('field "inline_keyboard" must be an Array of Arrays')
    if sum(map(len, rows)) > MAX_BUTTONS or any(len(row) > MAX_ROW for row in rows):
        raise bad("reply markup is too long")
    for row in rows:
        for button in row:
            _check_button(button)
    return {"inline_keyboard": [row for row in rows if row]} if any(rows) else {}


def _check_button(button: Json) -> None:
    if not isinstance(button, dict) or not str(button.get("text", "")).strip():
        raise bad("can't parse inline keyboard button: Can't find field \"text\"")
    if not ACTIONS & button.keys():
        raise bad("text buttons are unallowed in the inline keyboard")
    if button.get("style", "primary") not in ("primary", "success", "danger"):
        raise bad("can't parse inline keyboard button: invalid button style specified")
    if not 1 <= len(str(button.get("callback_data", "-")).encode()) <= MAX_DATA:
        raise bad("BUTTON_DATA_INVALID")
    if "url" in button and not working_link(button["url"]):
        raise bad("BUTTON_URL_INVALID")


def working_link(url: str) -> bool:
    starts = parse_qs(urlsplit(url).query).get("start", []) if "t.me/" in url else []
    return bool(URL.fullmatch(url)) and all(map(START_PARAMETER.fullmatch, starts))
