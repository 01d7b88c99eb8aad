#include "analysis/accesses.h"

#include "analysis/describe.h"
#include "analysis/waste.h"

#include <llvm-c/DebugInfo.h>

typedef struct {
    const Facts *facts;
    const Survey *survey;
    Spans *spans;
    Arena *arena;
    const Kernel *kernel;
} Listing;

// In elements of the type that is accessed or, where the step is no multiple of that, the buffer's.
static const char *stride_text(const Listing *listing, const Site *site, const Polynomial *step)
{
    const Code *code = listing->facts->code;
    unsigned units[] = {site->element_size, object_of(code, site->objects[0])->element_size, 1};
    const Polynomial *stride = NULL;
    for (size_t i = 0; !stride && i < G_N_ELEMENTS(units); i++)
        stride = polynomial_divide(code->arena, step, units[i]);
    if (stride && site->is_image && ABS(stride->terms[0].coefficient) >= IMAGE_ROW / 2)
        return NULL;
    return describe_polynomial(listing->facts, listing->spans, stride, listing->arena);
}

static void locate(const Listing *listing, const Site *site, Access *access)
{
    g_autoptr(GArray) path = g_array_new(false, false, sizeof(Range));
    Range range;
    for (LLVMMetadataRef at = site->location; at; at = LLVMDILocationGetInlinedAt(at))
        if (spans_find(listing->spans, at, &range))
            g_array_append_val(path, range);
    if (path->len == 0)
        g_array_append_val(path, listing->kernel->range);
    const Range *ranges = ARENA_COPY_ARRAY(listing->arena, Range, path);
    access->range = ranges[0];
    access->calls = ranges + 1;
    access->call_count = path->len - 1;
}

static Access describe_site(const Listing *listing, unsigned index)
{
    const Site *site = site_of(listing->facts->code, index);
    const Verdict *verdict = &listing->survey->verdicts[index];
    Access access = {.kind = site->kind, .is_image = site->is_image, .pattern = verdict->pattern};
    locate(listing, site, &access);
    int64_t number = 0;
    if (verdict->pattern == PATTERN_STRIDED) {
        access.stride = stride_text(listing, site, verdict->step);
        access.stride_is_named = !polynomial_is_constant(verdict->step, &number);
    }
    AddressSpace space = object_of(listing->facts->code, site->objects[0])->space;
    access.has_cost = verdict->likeliest.is_known && !site->is_image && space == SPACE_GLOBAL;
    access.cost = verdict->likeliest.cost;
    access.waste = explain_waste(listing->facts, listing->survey, index, access.stride);
    return access;
}

static unsigned hash_site(const void *key)
{
    const Site *site = key;
    return site->address * 31 + g_direct_hash(site->location);
}

// A macro that uses its argument twice repeats an access at one place.
static gboolean is_same_access(const void *left, const void *right)
{
    const Site *a = left;
    const Site *b = right;
    return a->location == b->location && a->address == b->address && a->kind == b->kind &&
           a->size == b->size && a->objects[0] == b->objects[0];
}

void list_accesses(const Facts *facts, const Survey *survey, Spans *spans, Arena *arena,
                   Kernel *kernel)
{
    Listing listing = {facts, survey, spans, arena, kernel};
    g_autoptr(GArray) accesses = g_array_new(false, false, sizeof(Access));
    g_autoptr(GHashTable) listed = g_hash_table_new(hash_site, is_same_access);
    for (unsigned s = 0; s < facts->code->sites->len; s++) {
        Site *site = site_of(facts->code, s);
        if (!g_hash_table_add(listed, site))
            continue;
        Access access = describe_site(&listing, s);
        for (unsigned i = 0; i < site->object_count; i++) {
            const Object *object = object_of(facts->code, site->objects[i]);
            access.argument = object->argument >= 0 ? &kernel->arguments[object->argument] : NULL;
            access.object =
                access.argument ? access.argument->name : arena_string(arena, object->name);
            access.space = object->space;
            g_array_append_val(accesses, access);
        }
    }
    kernel->accesses = ARENA_COPY_ARRAY(arena, Access, accesses);
    kernel->access_count = accesses->len;
}
