"""What every feature is built from: games, prompts, commands, timers and the outbox."""
