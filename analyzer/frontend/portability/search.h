// What the searches through the tokens and through the syntax tree share.
#pragma once

#include "cllint/portability.h"
#include "frontend/ast/syntax.h"
#include "frontend/portability/features.h"
#include "frontend/recover/repair.h"

typedef struct {
    const char *name;
    bool is_kernel;
    Place begin;
    size_t end;
} FunctionExtent;

typedef struct {
    Repair *repair;
    Unit *unit;
    Arena *arena;
    GArray *uses;         // Unportable
    GArray *functions;    // FunctionExtent
    GHashTable *noted;    // a feature is noted once for each function
    GHashTable *features; // by the name of a built-in; null for one that needs none
} Search;

// Valid until the next is added. Its cause is its place, until the caller says otherwise.
Unportable *add_use(Search *search, UnportableKind kind, Place place, const char *name);

// Makes the use share its cause with the others of its kind and name in its function.
void group_by_function(Search *search, Unportable *use, Place place);

// Null if the code tests for the feature, or the function is known to use it.
Unportable *add_feature_use(Search *search, UnportableKind kind, const Feature *feature,
                            Place place, const char *name);

// Whether an #if that the host or the device decides stands around the place.
bool is_conditional(Search *search, Place place);

// Whether an #if before the place, or in another file, has a word with this text in it.
bool is_tested(Search *search, Place place, const char *text);

// words.c
void search_words(Search *search, SourceFile *file);

// declarations.c and expressions.c look at one node of a declaration's tree.
void search_declaration(Search *search, const Node *node);
void search_expression(Search *search, const Node *node);

// calls.c
void search_call(Search *search, const Node *call);

// nodes.c
Place place_of_node(Search *search, const Node *node);
const Node *child_at(const Node *node, unsigned position); // null if there is none
const Node *without_conversions(const Node *node);         // and without parentheses
bool is_users_function(Search *search, CXCursor function);
// The text and range of a node that is written out on one line, without a macro around it; or null.
const char *written_text(Search *search, const Node *node, Range *range);
// The name of a stand-in type that the node's type comes from, or null.
const char *guessed_type_of(Search *search, const Node *node);
Doubts doubts_about_types(Search *search, const Node *node);
