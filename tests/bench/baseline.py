"""The yardstick: a /roll bot that stores nothing, on python-telegram-bot's defaults."""

import os
import random

from telegram.ext import ApplicationBuilder, CommandHandler


async def roll(update, context):
    count, sides = map(int, context.args[0].split("d"))
    faces = [random.randint(1, sides) for _ in range(count)]
    await update.message.reply_text(f"🎲 {' '.join(map(str, faces))} = {sum(faces)}")


if __name__ == "__main__":
    url = os.environ["SLOWDICE_API_URL"]
    builder = ApplicationBuilder().token(os.environ["SLOWDICE_TOKEN"])
    application = builder.base_url(f"{url}/bot").base_file_url(f"{url}/file/bot").build()
    application.add_handler(CommandHandler("roll", roll))
    application.run_polling()
