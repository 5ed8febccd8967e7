// Written by scripts/fit-models.
-2.928, 0.642, 0.538, 0.358, 0.431, 3.404
