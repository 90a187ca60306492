"""The expert's searches. A rank here is a place, from 0 for the ace to 12 for the king."""
