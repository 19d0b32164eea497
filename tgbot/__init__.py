"""Telegram in, Telegram out. No game rules live here."""
