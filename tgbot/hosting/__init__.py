"""What a host relies on: the doctor, logs, backups and systemd."""
