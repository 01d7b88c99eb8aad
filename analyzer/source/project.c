// Lists a project's files, and skims the neighbours of one for the names that they define.
#include "source/project.h"

#include "source/files.h"
#include "source/lexer.h"

#include <string.h>
#include <sys/stat.h>

enum {
    LEVELS_WITHOUT_GIT = 2,
    MAX_ENTRIES = 50000,
    MAX_SIBLING_BYTES = 1 << 20,
    MAX_BYTES_OF_ALL_SIBLINGS = 8 << 20,
};

static char *parent_of(char *path)
{
    char *parent = g_path_get_dirname(path);
    g_free(path);
    return parent;
}

// Without git, the search stops short of folders that unrelated things share, such as /tmp.
static unsigned levels_to_root(const char *folder)
{
    g_autofree char *at = g_strdup(folder);
    unsigned levels = 0;
    for (; strcmp(at, "/") != 0; at = parent_of(at), levels++) {
        g_autofree char *git = g_build_filename(at, ".git", NULL);
        if (g_file_test(git, G_FILE_TEST_EXISTS))
            return levels;
    }
    return levels > 2 ? MIN(levels - 2, LEVELS_WITHOUT_GIT) : 0;
}

// Breadth first, without `searched` and without following links to folders.
static void add_tree(GPtrArray *files, const char *top, const char *searched, unsigned *entries)
{
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(folders, g_strdup(top));
    for (unsigned f = 0; f < folders->len && *entries < MAX_ENTRIES; f++) {
        g_autoptr(GPtrArray) paths = list_folder(folders->pdata[f], NULL);
        for (unsigned i = 0; i < paths->len && (*entries)++ < MAX_ENTRIES; i++) {
            const char *path = paths->pdata[i];
            struct stat status;
            if (lstat(path, &status) != 0 || g_strcmp0(path, searched) == 0)
                continue;
            if (S_ISDIR(status.st_mode))
                g_ptr_array_add(folders, g_strdup(path));
            else if (S_ISREG(status.st_mode) || g_file_test(path, G_FILE_TEST_IS_REGULAR))
                g_ptr_array_add(files, g_strdup(path));
        }
    }
}

char *project_root(const char *file)
{
    char *folder = g_path_get_dirname(file);
    for (unsigned levels = levels_to_root(folder); levels > 0; levels--)
        folder = parent_of(folder);
    return folder;
}

GPtrArray *project_files(const char *file)
{
    GPtrArray *files = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *folder = g_path_get_dirname(file);
    unsigned entries = 0;
    add_tree(files, folder, NULL, &entries);
    for (unsigned levels = levels_to_root(folder); levels > 0; levels--) {
        g_autofree char *searched = folder;
        folder = g_path_get_dirname(searched);
        add_tree(files, folder, searched, &entries);
    }
    return files;
}

static void add_word(GHashTable *names, const Lexer *word)
{
    g_hash_table_add(names, g_strndup(word->text + word->begin, word->end - word->begin));
}

// Outside functions no statement can stand, and only a constant can be given a value.
bool holds_statements(const char *text, size_t length)
{
    Lexer lexer = {.text = text, .length = length};
    int depth = 0;
    bool has_constant = false;
    bool assigns = false;
    while (next_code_lexeme(&lexer)) {
        char first = text[lexer.begin];
        if (lexer.in_directive)
            continue;
        if (depth == 0 && lexeme_starts_statement(&lexer))
            return true;
        g_autofree char *word =
            depth == 0 ? g_ascii_strdown(text + lexer.begin, (gssize)(lexer.end - lexer.begin))
                       : NULL;
        has_constant |= word && (strstr(word, "const") || strstr(word, "global") || first == '{');
        assigns |= depth == 0 && first == '=';
        depth += (first == '(' || first == '{') - (depth > 0 && (first == ')' || first == '}'));
    }
    return assigns && !has_constant;
}

// Outside all brackets, a declared name is the word before one of a few symbols.
static void skim(Sibling *sibling, const char *text, size_t length)
{
    Lexer lexer = {.text = text, .length = length};
    Lexer previous = {.text = text, .kind = LEXEME_SYMBOL};
    int depth = 0;
    bool in_enum = false;
    for (; next_code_lexeme(&lexer); previous = lexer) {
        if (lexer.in_directive) {
            if (lexeme_is(&previous, "define"))
                add_word(sibling->macros, &lexer);
            continue;
        }
        char first = text[lexer.begin];
        bool follows_word = previous.kind == LEXEME_WORD && !previous.in_directive;
        bool ends_name = strchr(depth == 0 ? "(;=[{" : in_enum ? "=,}" : "", first) != NULL;
        if (follows_word && ends_name && !lexeme_is(&previous, "__attribute__"))
            add_word(sibling->declared, &previous);
        sibling->has_kernels |=
            follows_word && (lexeme_is(&lexer, "void") || lexeme_is(&lexer, "__attribute__")) &&
            looks_like_kernel_keyword(text + previous.begin, previous.end - previous.begin);
        in_enum = (in_enum && first != ';') || lexeme_is(&lexer, "enum");
        depth += (first == '(' || first == '{') - (depth > 0 && (first == ')' || first == '}'));
    }
}

bool may_hold_device_code(const char *path)
{
    static const char *const endings[] = {".cl",  ".clh", ".ocl", ".opencl", ".clcpp",
                                          ".hcl", ".h",   ".inc", NULL};
    const char *dot = strrchr(path, '.');
    g_autofree char *ending = g_ascii_strdown(dot ? dot : "", -1);
    return g_strv_contains(endings, ending);
}

Sibling *sibling_new(const char *path, const char *text, size_t length)
{
    Sibling *sibling = g_new0(Sibling, 1);
    sibling->name = g_strdup(path);
    sibling->macros = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    sibling->declared = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    skim(sibling, text, length);
    if (!sibling->has_kernels && holds_statements(text, length))
        g_hash_table_remove_all(sibling->declared);
    return sibling;
}

void sibling_free(Sibling *sibling)
{
    g_free(sibling->name);
    g_hash_table_unref(sibling->macros);
    g_hash_table_unref(sibling->declared);
    g_free(sibling);
}

static int libraries_first(const void *a, const void *b)
{
    return (*(Sibling *const *)a)->has_kernels - (*(Sibling *const *)b)->has_kernels;
}

GPtrArray *project_siblings(const char *file)
{
    GPtrArray *siblings = g_ptr_array_new_with_free_func((GDestroyNotify)sibling_free);
    g_autofree char *folder = g_path_get_dirname(file);
    g_autoptr(GPtrArray) paths = list_folder(folder, NULL);
    for (size_t i = 0, total = 0; i < paths->len && total < MAX_BYTES_OF_ALL_SIBLINGS; i++) {
        const char *path = paths->pdata[i];
        g_autofree char *text = NULL;
        size_t length = 0;
        struct stat status;
        if (strcmp(path, file) == 0 || !may_hold_device_code(path) || stat(path, &status) != 0 ||
            !S_ISREG(status.st_mode) || status.st_size > MAX_SIBLING_BYTES ||
            !g_file_get_contents(path, &text, &length, NULL))
            continue;
        total += length;
        g_ptr_array_add(siblings, sibling_new(path, text, length));
    }
    g_ptr_array_sort(siblings, libraries_first);
    return siblings;
}
