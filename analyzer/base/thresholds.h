// Every number that decides whether the analysis sees a fault, or doubts one, with its reason.
// Limits of representation, such as the terms of a polynomial, stand with their data structure.
#pragma once

// What counts as a cost.

// Below twice the bytes or passes needed, caches and other warps hide most of the difference.
static const double WASTEFUL_RATIO = 2;
// Advice that makes a kernel less than a tenth faster is lost in the estimate's own error.
static const double WORTHWHILE_GAIN = 1.1;
// A warp that uses no more elements than this makes a few single accesses, like a tile's halo.
static const double FEW_ELEMENTS = 3.5;
// A pattern that this share of the rows has is the site's. The rest are borders and ends of rows.
static const double CLEAR_MAJORITY = 0.8;
// With fewer of the warps off a boundary, the offset is not fixed, and no padding would align it.
static const double MOSTLY_MISALIGNED = 0.95;

enum {
    // Half a warp of neighbours that jump once has reached the end of a row, and has no stride.
    LONG_RUN_LANES = 16,
    // A loop of no more iterations goes over the channels of a pixel, and is as if written out.
    MOST_CHANNELS = 4,
    // Staging costs two barriers, which fewer readers of an element do not repay.
    MANY_READERS = 8,
    // Nor does a loop with fewer iterations.
    FEWEST_STAGED_ITERATIONS = 8,
    // Compilers merge the components of a vector that are accessed this few sites apart.
    MERGING_DISTANCE = 8,
    // More padding than this in a row costs more local memory than a conflict costs time.
    MOST_PADDING_ELEMENTS = 16,
};

// Which launches are plausible.
enum {
    // A host that launches fewer work-items is a test, and says nothing of real launches.
    FEWEST_REAL_ITEMS = 64,
    // A step of fewer elements in a __local array is an interleaving, and no row of a tile.
    SHORTEST_TILE_ROW = 8,
    // A fault that also shows in a group of this width does not rest on a guessed size.
    TINY_GROUP = 4,
    // Work-items in the groups of unequal sides that are tried against a fault.
    LEAST_OBLONG_GROUP = 16,
    MOST_OBLONG_GROUP = 256,
};

// How much work one kernel may take. Beyond these, the answer is "unknown" or less exact.
enum {
    // Two groups show the corner of a launch and its inside.
    USUAL_GROUPS = 2,
    // The cost of an irregular site changes from group to group, so its mean needs more.
    GROUPS_FOR_IRREGULAR_SITES = 8,
    // Enough for a loop to go once round all banks, or through a whole segment.
    TYPICAL_ITERATIONS = 32,
    // Work-items that pass a loop's test by another way get this many more rounds to leave.
    MAX_OVERDUE_ITERATIONS = 3,
    // Values computed for one group: some milliseconds each.
    TYPICAL_RUN_BUDGET = 8 << 20,
    // Values looked at for one range, since shared subexpressions are visited again.
    RANGE_STEP_BUDGET = 2000,
    // Nested more deeply, a further condition hardly changes what the host must allow.
    MAX_CONDITION_DEPTH = 32,
    // Of more accesses that could fill each other's gaps, the nearest count: the search is
    // quadratic.
    MAX_PEERS = 128,
    // Warps on which a padding is tried. Conflicts repeat with the period of the banks.
    WARPS_PER_PADDING_TRIAL = 64,
    // In bytes. A larger access is the copy of a huge struct, and too slow to follow word by word.
    LARGEST_FOLLOWED_ACCESS = 4096,
    // In bytes. No device has this much local memory, so a larger offset comes from a bad sample.
    LARGEST_LOCAL_OBJECT = 1 << 20,
    // In bytes. Tables of indices are small, and larger ones hold data that no address depends on.
    LARGEST_READ_TABLE = 4096,
};

// The search for faults.
enum {
    // A table with no more elements than this is a histogram, whose bins ordinary data shares.
    MOST_BINS = 4096,
    // A count and a number of groups of 64 that any GPU can hold, for finding overflows.
    LARGE_COUNT = 1 << 24,
    LARGE_LAUNCH_GROUPS = 1 << 11,
    // Instructions for one replay: about 20 ms.
    REPLAY_BUDGET = 3 << 20,
    // In a replay with large arguments, a loop whose length the host chooses may as well be short.
    CHOSEN_ITERATIONS = 3,
    // Beyond this many iterations over all its entries, a loop that the host bounds gets one.
    CHOSEN_ITERATIONS_IN_ALL = 24,
    // No device has larger groups.
    LARGEST_REPLAYED_GROUP = 8192,
    // Of a larger group whose work-items never meet, only the first and the last are replayed.
    MOST_INDEPENDENT_ITEMS = 64,
    // In elements. Longer copies do not fit local memory.
    LONGEST_FOLLOWED_COPY = 16384,
    // A longer list of events is taken to hold every copy that is under way.
    MOST_LISTED_EVENTS = 16,
    // Further copies are taken to end at once, since each access is held against all that have not.
    MOST_PENDING_COPIES = 64,
    // In bytes. What the copy of a larger struct stores is not compared with other stores.
    LARGEST_COMPARED_STRUCT = 256,
    // In bytes: the widest cell of the shadow memory, which is one float4.
    LARGEST_GRANULE = 16,
    // Of the tests around an index, the nearest few are asked whether it can be negative, and a few
    // of those together.
    MOST_CONSULTED_GUARDS = 12,
    MOST_COMBINED_GUARDS = 3,
    // Pairing is quadratic, so each site is held against this many after it.
    MOST_PAIRED_SITES = 48,
    // Each write to a cell is held against the sites that read it, and those that wrote it.
    MOST_SITES_AT_CELL = 8,
    // In bytes and in ops. Ciphers and hashes have thousands of private arrays, which would
    // double their time.
    LARGEST_WATCHED_PRIVATE_ARRAY = 1024,
    LARGEST_KERNEL_WITH_WATCHED_ARRAYS = 4000,
    // For one kernel. A query takes about a millisecond, and a replay up to its budget.
    MOST_QUERIES = 24,
    MOST_TRIALS = 10,
    MOST_OVERFLOW_QUERIES = 4,
    MOST_EXAMINED_WITNESSES = 32,
    // For all launches of one kernel. A replay counts one, and a query or a replay that reaches its
    // own limit counts more, as it takes that much longer.
    MOST_EFFORT = 160,
    EFFORT_OF_QUERY = 4,
    EFFORT_OF_NO_ANSWER = 80,
    // Sets of ordinary contents for one answer, each with an even chance for a test of the data.
    CONTENTS_TRIED = 3,
    // Z3's own count of steps for one check: some tens of milliseconds.
    SOLVER_STEPS = 150000,
    // Beyond these, a value is left free. They keep the stack small and a query quick.
    DEEPEST_ENCODING = 200,
    LARGEST_ENCODING = 1500,
    // A counter that doubles passes the size of any group within this many iterations.
    UNROLLED_ITERATIONS = 12,
    // A witness beyond these would overflow an int, or take too long to replay.
    MOST_SOLVED_ITERATIONS = 4096,
    MOST_SOLVED_GROUPS = 1 << 16,
    LARGEST_SOLVED_ARGUMENT = 1 << 26,
};
