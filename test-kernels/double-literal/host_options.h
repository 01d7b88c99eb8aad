// What the host of options_beside.cl passes.
#define BUILD_OPTIONS "-cl-mad-enable -cl-single-precision-constant -DCOUNT=%d"
