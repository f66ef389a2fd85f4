// Slots, key words and row words; then a tree's levels, and the most nodes that 50 rows lie under.
// The planner's TreeReadsTest reads these too, since its prices must follow the engine's trees.
{100, 1, 2, 1, 3},
{1000000, 2, 12, 3, 12},
{1000000, 2, 16, 3, 16},
{100000000, 1, 2, 4, 9},
{50000, 64, 300, 7, 60},
{5000, 512, 600, 6, 58},
