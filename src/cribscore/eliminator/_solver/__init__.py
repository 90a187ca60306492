"""Solving a round of Eliminator exactly: its margins, and the race to the target."""
