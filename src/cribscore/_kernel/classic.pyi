# The functions of classic.c.
