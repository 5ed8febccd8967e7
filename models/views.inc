// Written by scripts/fit-models.
2.055, -0.732, -0.676, -0.776, -1.798, -2.245
