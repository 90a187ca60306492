"""Cards, hands and the text that names them."""
