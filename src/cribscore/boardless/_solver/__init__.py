"""Valuing Boardless positions: a learned model, a search above it, and an exact endgame."""
