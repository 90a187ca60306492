# The functions of boardless.c.
