"""Counting cards: totals, itemised counts, pegging and odds."""
