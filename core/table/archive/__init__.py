"""A game leaving as a chronicle or a file, and coming back from one."""

from core.table.archive import exporting, importing

__all__ = ["exporting", "importing"]
