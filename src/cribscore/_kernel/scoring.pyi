# The functions of scoring.c.
