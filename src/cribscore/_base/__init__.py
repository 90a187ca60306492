"""What knows nothing of cards: argument checks, immutability, dicts and the stable draw."""
