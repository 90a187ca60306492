"""The `cribscore` command: a module per subcommand, and what they share."""
