// The cllint command. All that it does is in the library.
#include "cli/command.h"

int main(int argc, char **argv)
{
    return run_command((const char *const *)argv + (argc > 0));
}
