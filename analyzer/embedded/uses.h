// What the host does with a string, as far as the tokens around it, or around its name, tell.
#pragma once

#include "embedded/host_code.h"

typedef enum { STYLE_NONE, STYLE_PERCENT, STYLE_BRACES } FormatStyle;

typedef struct {
    FormatStyle style;
    unsigned arguments; // the first token of what fills the format, or 0
    bool has_one_argument;
    bool is_reworked; // it is formatted, searched or joined to another
    bool is_built;    // it goes straight into a program
} StringUse;

// The use of the expression from token `first` up to, but without, token `end`.
StringUse use_of(const HostCode *code, unsigned first, unsigned end);

// All the uses of each name, together. Scopes are ignored.
GHashTable *uses_of_names(const HostCode *code);
StringUse use_of_name(GHashTable *uses, const HostCode *code, unsigned name);

// What either of them says; the format is that of `near` if it has one.
StringUse joined_uses(StringUse near, StringUse far);
