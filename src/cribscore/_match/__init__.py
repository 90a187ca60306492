"""Matches between bots: playing the deals, sharing them out, and adding them up."""
