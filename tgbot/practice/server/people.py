from dataclasses import dataclass

from tgbot.practice.server.wire import Json, present


@dataclass(eq=False)
class User:
    id: int
    name: str
    username: str | None = None
    is_bot: bool = False
    deactivated: bool = False
    language_code: str | None = None
    stale_menu: bool = False  # their app hasn't heard which commands are ephemeral

    def json(self) -> Json:
        known = present(username=self.username, language_code=self.language_code)
        return {"id": self.id, "is_bot": self.is_bot, "first_name": self.name, **known}


ANONYMOUS_ADMIN = User(1087968824, "Group", "GroupAnonymousBot", is_bot=True)

ADMIN_RIGHTS = ("can_manage_chat", "can_delete_messages", "can_change_info", "can_invite_users")
RIGHTS_WITHHELD = (
    "can_be_edited",
    "is_anonymous",
    "can_manage_video_chats",
    "can_restrict_members",
    "can_promote_members",
    "can_manage_topics",
    "can_post_stories",
    "can_edit_stories",
    "can_delete_stories",
    "can_send_welcome_messages",
)
PERMISSIONS = (
    "can_send_messages",
    "can_send_audios",
    "can_send_documents",
    "can_send_photos",
    "can_send_videos",
    "can_send_video_notes",
    "can_send_voice_notes",
    "can_send_polls",
    "can_send_other_messages",
    "can_add_web_page_previews",
    "can_react_to_messages",
    "can_edit_tag",
    "can_change_info",
    "can_invite_users",
    "can_pin_messages",
    "can_manage_topics",
)
STATUS_FIELDS: dict[str, Json] = {
    "creator": {"is_anonymous": False},
    "administrator": dict.fromkeys(ADMIN_RIGHTS, True) | dict.fromkeys(RIGHTS_WITHHELD, False),
    "restricted": dict.fromkeys(PERMISSIONS, False) | {"is_member": True, "until_date": 0},
    "kicked": {"until_date": 0},
}


def member(user: User, status: str, **rights: object) -> Json:
    """A ChatMember."""
    return {"status": status, "user": user.json(), **STATUS_FIELDS.get(status, {}), **rights}
