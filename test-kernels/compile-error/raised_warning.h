#pragma clang diagnostic error "-Wunused-variable"
