"""Matches between bots: playing the rotations, sharing them out, and adding them up."""
