// Written by scripts/fit-models.
2.053, -0.732, -0.668, -0.774, -1.792, -2.244
