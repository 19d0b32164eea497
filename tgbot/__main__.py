from tgbot.cli import main

main(prog_name="slowdice")
