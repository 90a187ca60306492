# The functions of eliminator.c.
