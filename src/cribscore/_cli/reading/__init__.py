"""Finding cards in people's files.

There is one rule: nothing that looks like a card, or like a crib or dealer flag, is dropped, moved
or invented in silence. What cannot be placed is refused, and what is passed over is named.
"""
