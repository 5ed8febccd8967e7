// Written by scripts/fit-models.
-4.796, 2.250, 0.061, 0.000, -6.618, -5.294
