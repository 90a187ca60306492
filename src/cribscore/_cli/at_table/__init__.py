"""What `discard`, `peg` and `review --deal` share, to advise someone who plays with real cards."""
