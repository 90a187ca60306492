"""Finding cards in people's files. What is unclear is refused, and what is skipped is named."""
