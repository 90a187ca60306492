"""Text and SVG pictures, drawn from plain strings."""
