// Whether a header's function compiles depends only on the options and on the text before it, so a
// hash of those stands for a stretch of a header. Comments and #include lines are left out of it,
// so that files which reach a header in different ways agree. Which functions a file calls is a
// guess from its words, and is checked after the parse.
#include "frontend/parse/skipper.h"

#include "source/lexer.h"

#include <stdint.h>
#include <string.h>

// In bytes. A smaller one saves too little to risk a second parse.
enum { SMALLEST_HEADER = 4096 };

// A function's name is its quark.
typedef GArray Functions;

// What the parses of this thread have shown. A key stands for text, and not for a path, so an edit
// cannot make it wrong.
static _Thread_local struct {
    GHashTable *sound_stretches;
    GHashTable *callees;      // by function, over all files; it only guides the guess
    Functions *called_unseen; // by way of a macro, say
} known;

typedef struct {
    const char *text;
    size_t length;
    size_t hashed; // the offset up to which the text is in `context`
    uint64_t hash; // of its name and its whole text
    bool is_clangs;
} OpenFile;

struct Skipper {
    const char *main_text;
    uint64_t context;
    GArray *open_files;
    GArray *stretches;   // those that had a body
    GHashTable *callees; // by function, in this parse; 0 has what the file itself needs
    GQuark caller;
    GHashTable *wanted; // made when first needed
    Functions *skipped;
    bool has_split_body, has_alias;
};

static uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t length)
{
    for (size_t at = 0; at <= length; at += sizeof(uint64_t)) {
        uint64_t word = 0;
        if (length - at >= sizeof word)
            memcpy(&word, (const char *)bytes + at, sizeof word);
        else
            memcpy(&word, (const char *)bytes + at, length - at);
        hash = (hash ^ word) * 0x9E3779B97F4A7C15ULL;
        hash ^= hash >> 29;
    }
    return hash + length;
}

static GHashTable *new_call_graph(void)
{
    return g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
}

static void add_call(GHashTable *graph, GQuark caller, GQuark callee)
{
    Functions *callees = g_hash_table_lookup(graph, GUINT_TO_POINTER(caller));
    if (!callees) {
        callees = g_array_new(false, false, sizeof(GQuark));
        g_hash_table_insert(graph, GUINT_TO_POINTER(caller), callees);
    }
    for (unsigned i = 0; i < callees->len; i++)
        if (g_array_index(callees, GQuark, i) == callee)
            return;
    g_array_append_val(callees, callee);
}

static void add_reached(GHashTable *graph, GQuark function, GHashTable *reached)
{
    if (!g_hash_table_add(reached, GUINT_TO_POINTER(function)))
        return;
    const Functions *callees = g_hash_table_lookup(graph, GUINT_TO_POINTER(function));
    for (unsigned i = 0; callees && i < callees->len; i++)
        add_reached(graph, g_array_index(callees, GQuark, i), reached);
}

Skipper *skipper_new(const char *path, const char *main_text, const char *const *arguments,
                     size_t argument_count)
{
    if (!known.sound_stretches) {
        known.sound_stretches = g_hash_table_new(NULL, NULL);
        known.callees = new_call_graph();
        known.called_unseen = g_array_new(false, false, sizeof(GQuark));
    }
    Skipper *skipper = g_new(Skipper, 1);
    g_autofree char *folder = g_path_get_dirname(path); // __has_include looks there
    *skipper = (Skipper){main_text,
                         hash_bytes(0, folder, strlen(folder)),
                         .open_files = g_array_new(false, false, sizeof(OpenFile)),
                         .stretches = g_array_new(false, false, sizeof(uint64_t)),
                         .callees = new_call_graph(),
                         .skipped = g_array_new(false, false, sizeof(GQuark))};
    for (size_t i = 0; i < argument_count; i++)
        skipper->context = hash_bytes(skipper->context, arguments[i], strlen(arguments[i]));
    return skipper;
}

void skipper_free(Skipper *skipper)
{
    g_array_unref(skipper->open_files);
    g_array_unref(skipper->stretches);
    g_hash_table_unref(skipper->callees);
    g_clear_pointer(&skipper->wanted, g_hash_table_unref);
    g_array_unref(skipper->skipped);
    g_free(skipper);
}

static OpenFile *current_file(const Skipper *skipper)
{
    return &g_array_index(skipper->open_files, OpenFile, skipper->open_files->len - 1);
}

void skipper_enter_file(Skipper *skipper, const char *name, const char *text, size_t length)
{
    OpenFile file = {text, length,
                     .hash = hash_bytes(hash_bytes(0, name, strlen(name)), text, length),
                     .is_clangs = name[0] == '<'};
    g_array_append_val(skipper->open_files, file);
}

// All that these do shows in which files are entered.
static bool starts_inclusion(Lexer lexer)
{
    if (!lexer.starts_line || !lexer.in_directive || !next_code_lexeme(&lexer))
        return false;
    return lexeme_is(&lexer, "include") ||
           (lexeme_is(&lexer, "pragma") && next_code_lexeme(&lexer) && lexeme_is(&lexer, "once"));
}

void skipper_pass_include(Skipper *skipper, size_t offset)
{
    OpenFile *file = current_file(skipper);
    while (offset > file->hashed && file->text[offset - 1] != '\n')
        offset--;
    if (offset <= file->hashed)
        return;
    Lexer lexer = {.text = file->text + file->hashed, .length = offset - file->hashed};
    file->hashed = offset;
    // Lexing all the predefined macros would take longer than it could save.
    if (file->is_clangs) {
        skipper->context = hash_bytes(skipper->context, lexer.text, lexer.length);
        return;
    }
    bool is_left_out = false;
    for (size_t end = 0; next_code_lexeme(&lexer); end = lexer.end) {
        is_left_out = lexer.starts_line ? starts_inclusion(lexer) : is_left_out;
        // A directive ends with its line, and `- -` is not `--`.
        uint64_t spacing = lexer.starts_line ? 2 : lexer.begin > end;
        if (!is_left_out)
            skipper->context = hash_bytes(skipper->context + spacing, lexer.text + lexer.begin,
                                          lexer.end - lexer.begin);
    }
}

static uint64_t with_rest_of_file(const Skipper *skipper)
{
    const OpenFile *file = current_file(skipper);
    return hash_bytes(skipper->context, (uint64_t[]){file->hash, file->hashed},
                      2 * sizeof(uint64_t));
}

void skipper_leave_file(Skipper *skipper)
{
    skipper->context = with_rest_of_file(skipper);
    g_array_set_size(skipper->open_files, skipper->open_files->len - 1);
}

static GHashTable *guess_wanted(const char *text)
{
    GHashTable *wanted = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < known.called_unseen->len; i++)
        add_reached(known.callees, g_array_index(known.called_unseen, GQuark, i), wanted);
    g_autoptr(GString) word = g_string_new(NULL);
    for (const char *open = text; (open = strchr(open, '(')); open++) {
        const char *end = open;
        while (end > text && g_ascii_isspace(end[-1]))
            end--;
        const char *begin = end;
        while (begin > text && is_word_byte(begin[-1]))
            begin--;
        g_string_append_len(g_string_truncate(word, 0), begin, end - begin);
        add_reached(known.callees, g_quark_try_string(word->str), wanted);
    }
    return wanted;
}

bool skipper_begin_body(Skipper *skipper, const char *function, bool is_kernel)
{
    if (is_kernel || skipper->open_files->len == 1)
        return false;
    skipper->caller = g_quark_from_string(function);
    if (current_file(skipper)->length < SMALLEST_HEADER)
        return false;
    uint64_t stretch = with_rest_of_file(skipper);
    if (!g_hash_table_contains(known.sound_stretches, GSIZE_TO_POINTER(stretch))) {
        g_array_append_val(skipper->stretches, stretch);
        return false;
    }
    if (!skipper->wanted)
        skipper->wanted = guess_wanted(skipper->main_text);
    if (g_hash_table_contains(skipper->wanted, GUINT_TO_POINTER(skipper->caller)))
        return false;
    g_array_append_val(skipper->skipped, skipper->caller);
    return true;
}

void skipper_note_callee(Skipper *skipper, const char *callee)
{
    add_call(skipper->callees, skipper->caller, g_quark_from_string(callee));
}

void skipper_end_declaration(Skipper *skipper)
{
    skipper->caller = 0;
}

void skipper_note_split_body(Skipper *skipper)
{
    skipper->has_split_body |= skipper->caller != 0;
}

void skipper_note_alias(Skipper *skipper)
{
    skipper->has_alias = true;
}

static void learn(const Skipper *skipper)
{
    for (unsigned i = 0; !skipper->has_split_body && i < skipper->stretches->len; i++)
        g_hash_table_add(known.sound_stretches,
                         GSIZE_TO_POINTER(g_array_index(skipper->stretches, uint64_t, i)));
    GHashTableIter calls;
    void *caller = NULL;
    void *callees = NULL;
    g_hash_table_iter_init(&calls, skipper->callees);
    while (g_hash_table_iter_next(&calls, &caller, &callees))
        for (unsigned i = 0; caller && i < ((Functions *)callees)->len; i++)
            add_call(known.callees, GPOINTER_TO_UINT(caller),
                     g_array_index((Functions *)callees, GQuark, i));
}

SkipOutcome skipper_finish(Skipper *skipper, bool has_errors)
{
    if (!has_errors)
        learn(skipper);
    if (skipper->skipped->len == 0)
        return SKIPPED_NOTHING;
    // Repair reads the whole tree.
    if (has_errors || skipper->has_alias)
        return SKIPPED_IN_VAIN;
    g_autoptr(GHashTable) called = g_hash_table_new(NULL, NULL);
    add_reached(skipper->callees, 0, called);
    unsigned earlier_count = known.called_unseen->len;
    for (unsigned i = 0; i < skipper->skipped->len; i++) {
        GQuark function = g_array_index(skipper->skipped, GQuark, i);
        if (g_hash_table_contains(called, GUINT_TO_POINTER(function)))
            g_array_append_val(known.called_unseen, function);
    }
    return known.called_unseen->len > earlier_count ? SKIPPED_TOO_MUCH : SKIPPED_WELL;
}
