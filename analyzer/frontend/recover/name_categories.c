// Tells types, values, functions and qualifiers apart without a declaration.
#include "frontend/recover/name_categories.h"

#include "frontend/parse/declarations.h"
#include "frontend/recover/slips.h"

enum { TOKENS_BEFORE = 64, TOKENS_AFTER = 256 };

typedef Token Window[TOKENS_BEFORE + TOKENS_AFTER];

static const char *const qualifiers[] = {
    "const",    "volatile",   "global",  "__global",  "local",   "__local", "constant",
    "restrict", "__constant", "private", "__private", "typedef", "static",  "inline",
    "__inline", "__restrict", "extern",  "__kernel",  "kernel",  NULL};

static bool is_qualifier(const char *word)
{
    return g_strv_contains(qualifiers, word);
}

bool is_access_qualifier(const char *word)
{
    static const char *const accesses[] = {"read_only", "write_only", "read_write", NULL};
    return g_strv_contains(accesses, word + (g_str_has_prefix(word, "__") ? 2 : 0));
}

bool is_builtin_type(const char *word)
{
    static const char *const stems[] = {
        "void",     "bool",   "char",   "uchar",     "short",     "ushort",    "int",
        "uint",     "long",   "ulong",  "half",      "float",     "double",    "size_t",
        "unsigned", "signed", "struct", "image2d_t", "image3d_t", "sampler_t", NULL};
    size_t length = strlen(word);
    while (length > 0 && g_ascii_isdigit(word[length - 1]))
        length--;
    g_autofree char *stem = g_strndup(word, length);
    return g_strv_contains(stems, stem);
}

bool is_type_name(Names *names, const char *word)
{
    const GArray *declarations = g_hash_table_lookup(names->declared, word);
    return is_builtin_type(word) ||
           (declarations && g_array_index(declarations, CXCursor, 0).kind == CXCursor_TypedefDecl);
}

// The body of the macro that a mention is in.
static Mention within_its_macro(Mention at)
{
    const Token *items = at.tokens.items;
    unsigned first = directive_start(at.tokens, at.index);
    unsigned end = directive_end(at.tokens, at.index);
    if (!token_is(at.tokens, first + 1, "define") || at.index == first + 2)
        return (Mention){0};
    first += 3;
    if (token_is(at.tokens, first, "(") && items[first].begin == items[first - 1].end)
        first = closing_bracket(at.tokens, first) + 1;
    if (first > at.index)
        return (Mention){0};
    return (Mention){at.file, {items + first, end - first}, at.index - first};
}

// The tokens that the compiler sees around a mention, without directives between them.
static Mention in_context(Mention at, Window window)
{
    const Token *items = at.tokens.items;
    if (items[at.index].in_directive)
        return within_its_macro(at);
    unsigned first = TOKENS_BEFORE;
    unsigned end = TOKENS_BEFORE;
    for (unsigned i = at.index; i-- > 0 && first > 0;)
        if (is_compiled_token(&items[i]))
            window[--first] = items[i];
    for (unsigned i = at.index; i < at.tokens.count && end < TOKENS_BEFORE + TOKENS_AFTER; i++)
        if (i == at.index || is_compiled_token(&items[i]))
            window[end++] = items[i];
    return (Mention){at.file, {window + first, end - first}, TOKENS_BEFORE - first};
}

static bool is_on_later_line(Mention at, unsigned next)
{
    const Token *items = at.tokens.items;
    return next < at.tokens.count && !items[next].in_directive &&
           memchr(at.file->text + items[next - 1].end, '\n',
                  items[next].begin - items[next - 1].end);
}

static bool starts_statement(Mention at)
{
    if (at.index == 0 || token_is_one_of(at.tokens, at.index - 1, ";{}") ||
        token_is(at.tokens, at.index - 1, "else") ||
        (at.tokens.items[at.index - 1].in_directive && !at.tokens.items[at.index].in_directive))
        return true;
    Mention before = {at.file, at.tokens, at.index - 1};
    if (token_is(at.tokens, before.index, ")"))
        before.index = opening_bracket(at.tokens, before.index) - 1;
    const char *word = token_text(at.tokens, before.index);
    if (strcmp(word, "if") == 0 || strcmp(word, "for") == 0 || strcmp(word, "while") == 0)
        return true;
    // After a macro for statements, on a line of its own.
    return before.index < at.index && token_is_word(at.tokens, before.index) &&
           is_in_capitals(word) && is_on_later_line(at, at.index) && starts_statement(before);
}

static bool is_unended(Mention at, unsigned after)
{
    return starts_statement(at) &&
           (token_is(at.tokens, after, "}") ||
            (is_on_later_line(at, after) &&
             (token_is_word(at.tokens, after) || token_is(at.tokens, after, "{"))));
}

bool is_unended_statement(Mention call)
{
    Window window;
    Mention at = in_context(call, window);
    // The last element of a list of values also has a brace on either side.
    bool is_element =
        token_is(at.tokens, at.index - 1, "{") && token_is_one_of(at.tokens, at.index - 2, "=,{");
    return at.file && !is_element && token_is(at.tokens, at.index + 1, "(") &&
           is_unended(at, closing_bracket(at.tokens, at.index + 1) + 1);
}

static bool is_among_declarations(Mention whole)
{
    unsigned open = opening_bracket(whole.tokens, whole.index);
    return open == whole.tokens.count ||
           (token_is(whole.tokens, open, "{") && (token_is(whole.tokens, open - 1, "struct") ||
                                                  token_is(whole.tokens, open - 2, "struct")));
}

static bool looks_declared(Mention at)
{
    static const char *const before_a_use[] = {"return", "else", "case", "do",
                                               "sizeof", "goto", NULL};
    Tokens tokens = at.tokens;
    unsigned type = at.index - 1;
    if (token_is(tokens, type, "*") &&
        (token_is(tokens, at.index + 1, "=") || is_builtin_type(token_text(tokens, type - 1))))
        type--;
    return token_is_word(tokens, type) && is_compiled_token(&tokens.items[type]) &&
           is_compiled_token(&tokens.items[at.index]) &&
           token_is_one_of(tokens, at.index + 1, "=;,[)") && !is_on_later_line(at, at.index) &&
           !g_strv_contains(before_a_use, token_text(tokens, type));
}

// As `b` in `int a = 1, b;`.
static bool continues_declaration(Mention at)
{
    if (!token_is(at.tokens, at.index - 1, ",") ||
        !token_is_one_of(at.tokens, at.index + 1, "=;,[") ||
        !token_is(at.tokens, opening_bracket(at.tokens, at.index), "{"))
        return false;
    while (at.index > 0 && !token_is_one_of(at.tokens, at.index - 1, ";{}")) {
        at.index--;
        if (token_is_word(at.tokens, at.index) && looks_declared(at))
            return true;
    }
    return false;
}

// Whether no function ends between a mention and a later token.
static bool reaches(Mention at, unsigned use)
{
    unsigned open = opening_bracket(at.tokens, at.index);
    while (open < at.tokens.count && opening_bracket(at.tokens, open) < at.tokens.count)
        open = opening_bracket(at.tokens, open);
    if (token_is(at.tokens, open, "("))
        open = closing_bracket(at.tokens, open) + 1;
    return !token_is_one_of(at.tokens, open, "{;") || use <= closing_bracket(at.tokens, open);
}

Mention declaration_in_text(Names *names, const char *name, Place use)
{
    const GArray *mentions = mentions_of(names, name);
    for (unsigned i = mentions->len; i-- > 0;) {
        Mention at = g_array_index(mentions, Mention, i);
        if (at.file == use.file && at.tokens.items[at.index].begin < use.offset &&
            (looks_declared(at) || continues_declaration(at)))
            return reaches(at, token_at(at.tokens, use.offset)) ? at : (Mention){0};
    }
    return (Mention){0};
}

bool is_declared_anywhere(Names *names, const char *name)
{
    const GArray *mentions = mentions_of(names, name);
    for (unsigned i = 0; i < mentions->len; i++)
        if (looks_declared(g_array_index(mentions, Mention, i)))
            return true;
    return false;
}

bool is_statement(Mention at, unsigned end)
{
    return starts_statement(at) && token_is(at.tokens, end, ";");
}

static NameCategory category_of_call(Mention whole, Mention at)
{
    unsigned after = closing_bracket(at.tokens, at.index + 1) + 1;
    if (token_is(at.tokens, after, "(") && token_is(at.tokens, at.index - 1, "void"))
        return CATEGORY_NAME_MAKER;
    if (token_is_word(at.tokens, after) && !is_on_later_line(at, after) &&
        !token_is(at.tokens, after + 1, "(") && !token_is_word(at.tokens, after + 1))
        return CATEGORY_TYPE_MAKER;
    bool is_outermost = !at.tokens.items[at.index].in_directive &&
                        opening_bracket(whole.tokens, whole.index) == whole.tokens.count;
    return is_outermost && !token_is(at.tokens, at.index - 1, "=") ? CATEGORY_DECLARATION
                                                                   : CATEGORY_FUNCTION;
}

// As SYNC_WARPS, which nobody would call a variable.
static bool is_long_macro(Tokens tokens, unsigned index)
{
    const char *word = token_text(tokens, index);
    return is_in_capitals(word) && strlen(word) > 4;
}

static NameCategory category_before_word(Names *names, Mention at)
{
    Tokens tokens = at.tokens;
    unsigned next = at.index + 1;
    static const char *const statements[] = {"for",    "if",   "while",   "do", "switch",
                                             "return", "else", "barrier", NULL};
    if (g_strv_contains(statements, token_text(tokens, next)))
        return CATEGORY_STATEMENT;
    if (starts_statement(at) && is_on_later_line(at, next) &&
        (!token_is_one_of(tokens, next + 1, "(;,") || is_long_macro(tokens, next) ||
         (token_is(tokens, next + 1, "(") && opening_bracket(tokens, at.index) < tokens.count)))
        return token_is(tokens, next, "void") ? CATEGORY_QUALIFIER : CATEGORY_STATEMENT;
    if (token_is(tokens, at.index - 1, "*") || is_type_name(names, token_text(tokens, next)))
        return CATEGORY_QUALIFIER;
    while (is_qualifier(token_text(tokens, next)))
        next++;
    bool type_follows =
        token_is_word(tokens, next) &&
        (token_is(tokens, next + 1, "*") ||
         (token_is_word(tokens, next + 1) && !token_is(tokens, next + 1, "__attribute__") &&
          !token_is(tokens, next + 2, ")")));
    return type_follows ? CATEGORY_QUALIFIER : CATEGORY_TYPE;
}

static bool is_cast(Mention at)
{
    Tokens tokens = at.tokens;
    if (!token_is(tokens, at.index - 1, "(") || !token_is(tokens, at.index + 1, ")"))
        return false;
    if (token_is_word(tokens, at.index - 2) && !token_is(tokens, at.index - 2, "return"))
        return token_is(tokens, at.index - 2, "sizeof") ||
               token_is(tokens, at.index - 2, "vec_step");
    return token_is_word(tokens, at.index + 2) || token_is(tokens, at.index + 2, "(") ||
           g_ascii_isdigit(token_text(tokens, at.index + 2)[0]);
}

static NameCategory category_at(Names *names, Mention whole)
{
    Window window;
    Mention at = in_context(whole, window);
    Tokens tokens = at.tokens;
    const char *before = token_text(tokens, at.index - 1);
    unsigned next = at.index + 1;
    if (!at.file || strcmp(before, ".") == 0 || strcmp(before, "->") == 0 ||
        strcmp(before, "##") == 0 || token_is(tokens, next, "##"))
        return CATEGORY_UNSEEN;
    if (token_is(tokens, next, "("))
        return category_of_call(whole, at);
    if (is_access_qualifier(before) && token_is_word(tokens, next) &&
        token_is_one_of(tokens, next + 1, ",)"))
        return CATEGORY_IMAGE;
    bool in_code = !whole.tokens.items[whole.index].in_directive;
    if (token_is_word(tokens, next) ||
        (in_code && token_is(tokens, next, "}") && token_is(tokens, at.index - 1, ";"))) {
        NameCategory category =
            token_is_word(tokens, next) ? category_before_word(names, at) : CATEGORY_STATEMENT;
        return category == CATEGORY_STATEMENT && in_code && is_among_declarations(whole) &&
                       !token_is(tokens, next, "__attribute__")
                   ? CATEGORY_MEMBERS
                   : category;
    }
    bool is_pointer_type =
        token_is(tokens, next, "*") && (token_is_one_of(tokens, next + 1, "),") ||
                                        (in_code && at.index > 0 && starts_statement(at) &&
                                         token_is_one_of(tokens, next + 2, "=;,(")));
    if (is_qualifier(before) || is_pointer_type || is_cast(at))
        return CATEGORY_TYPE;
    if (token_is(tokens, next, "=") || token_is(tokens, next, "+=") || token_is(tokens, next, "++"))
        return CATEGORY_VARIABLE;
    bool opens_block = token_is(tokens, at.index - 1, "{") && token_is(tokens, at.index - 2, ")");
    bool ends_block =
        token_is(tokens, next, "}") && (opens_block || token_is_one_of(tokens, at.index - 1, ";}"));
    if (in_code && (is_statement(at, next) || ends_block ||
                    (token_is(tokens, next, "{") && is_unended(at, next)) ||
                    (at.index > 0 && !token_is(tokens, at.index - 1, "{") && is_unended(at, next))))
        return CATEGORY_STATEMENT;
    if (token_is(tokens, next, "["))
        return CATEGORY_ARRAY;
    return token_is(tokens, next, ".") ? CATEGORY_VECTOR : CATEGORY_VALUE;
}

static NameCategory category_through_macros(Names *names, const char *name, unsigned depth)
{
    NameCategory category = CATEGORY_UNSEEN;
    const GArray *mentions = mentions_of(names, name);
    for (unsigned i = 0; i < mentions->len; i++) {
        Mention at = g_array_index(mentions, Mention, i);
        if (at.tokens.items[at.index].is_inactive)
            continue;
        // After `#define other name`, the uses of `other` tell.
        bool is_aliased = token_is(at.tokens, at.index - 2, "define") &&
                          directive_end(at.tokens, at.index) == at.index + 1;
        NameCategory here =
            is_aliased && depth > 0
                ? category_through_macros(names, token_text(at.tokens, at.index - 1), depth - 1)
                : category_at(names, at);
        category = MAX(category, here);
    }
    return category;
}

NameCategory category_of(Names *names, const char *name)
{
    return category_through_macros(names, name, 4);
}
