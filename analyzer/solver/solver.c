// The life of a query: the launch and its two work-items, the search for a small model, and that
// model as the inputs of a replay. Effort is limited by Z3's own count of steps and not by the
// clock, so that answers repeat.
#include "ir/evaluate.h"
#include "solver/encoding.h"

struct Solver {
    Z3_context z3; // made when first needed, which takes some milliseconds
    Z3_solver assertions;
};

Solver *solver_new(void)
{
    return g_new0(Solver, 1);
}

void solver_free(Solver *solver)
{
    if (solver->z3) {
        Z3_solver_dec_ref(solver->z3, solver->assertions);
        Z3_del_context(solver->z3);
    }
    g_free(solver);
}

static void start(Solver *solver)
{
    Z3_config config = Z3_mk_config();
    Z3_context z3 = solver->z3 = Z3_mk_context(config);
    Z3_del_config(config);
    solver->assertions = Z3_mk_simple_solver(z3);
    Z3_solver_inc_ref(z3, solver->assertions);
    Z3_params params = Z3_mk_params(z3);
    Z3_params_inc_ref(z3, params);
    Z3_params_set_uint(z3, params, Z3_mk_string_symbol(z3, "rlimit"), SOLVER_STEPS);
    Z3_params_set_bool(z3, params, Z3_mk_string_symbol(z3, "ctrl_c"), false);
    // On small linear queries, the older simplex without relevancy takes under half the time.
    Z3_params_set_uint(z3, params, Z3_mk_string_symbol(z3, "arith.solver"), 2);
    Z3_params_set_uint(z3, params, Z3_mk_string_symbol(z3, "relevancy"), 0);
    Z3_solver_set_params(z3, solver->assertions, params);
    Z3_params_dec_ref(z3, params);
}

static Z3_ast number_below(Encoding *encoding, Z3_ast limit)
{
    if (limit == integer(encoding, 1))
        return integer(encoding, 0);
    Z3_ast id = free_integer(encoding);
    require(encoding, both(encoding, Z3_mk_ge(encoding->z3, id, integer(encoding, 0)),
                           Z3_mk_lt(encoding->z3, id, limit)));
    return id;
}

static void encode_dimension(Encoding *encoding, unsigned d, uint64_t most_groups)
{
    const Inputs *base = encoding->question.base;
    uint64_t groups = groups_in_launch(base, d);
    bool is_fixed = encoding->facts->launch->global_size[0] || groups == 1 || groups >= most_groups;
    encoding->group_counts[d] =
        is_fixed ? integer(encoding, (int64_t)groups) : free_integer(encoding);
    if (!is_fixed)
        require(encoding, within(encoding, encoding->group_counts[d], 1, (int64_t)most_groups));
    for (int t = 0; t < 2; t++) {
        Thread *thread = &encoding->threads[t];
        thread->local_id[d] = number_below(encoding, integer(encoding, base->local_size[d]));
        thread->group_id[d] = t && encoding->is_one_group
                                  ? encoding->threads[0].group_id[d]
                                  : number_below(encoding, encoding->group_counts[d]);
        g_ptr_array_add(encoding->counts, thread->group_id[d]);
        Z3_ast global_id = sum(encoding, scaled(encoding, thread->group_id[d], base->local_size[d]),
                               thread->local_id[d]);
        if (base->global_size[d] % base->local_size[d] != 0)
            require(encoding, Z3_mk_lt(encoding->z3, global_id,
                                       integer(encoding, (int64_t)base->global_size[d])));
    }
}

Encoding *encoding_new(Solver *solver, Question question, bool is_one_group, uint64_t most_groups)
{
    if (!solver->z3)
        start(solver);
    const Facts *facts = question.forms->facts;
    Arena *arena = arena_new();
    Encoding *encoding = ARENA_NEW(arena, Encoding, 1);
    *encoding = (Encoding){solver->z3,
                           solver->assertions,
                           question,
                           facts,
                           facts->code,
                           arena,
                           .is_one_group = is_one_group,
                           .inputs = g_array_new(false, false, sizeof(Value)),
                           .loads = g_array_new(false, false, sizeof(Value)),
                           .counts = g_ptr_array_new()};
    Z3_solver_push(solver->z3, solver->assertions);
    for (int t = 0; t < 2; t++)
        encoding->threads[t] =
            (Thread){.values = ARENA_NEW(arena, Z3_ast, facts->code->ops->len),
                     .reaches = ARENA_NEW(arena, Z3_ast, facts->code->block_count),
                     .iterations = ARENA_NEW(arena, Z3_ast, facts->code->loop_count)};
    for (unsigned d = 0; d < 3; d++)
        encode_dimension(encoding, d, most_groups);
    for (size_t i = 0; i < facts->launch->assumption_count; i++)
        require(encoding,
                Z3_mk_not(solver->z3,
                          Z3_mk_eq(solver->z3,
                                   encode_condition(encoding, facts->launch->assumptions[i]),
                                   integer(encoding, 0))));
    return encoding;
}

static int64_t number_in(const Encoding *encoding, Z3_model model, Z3_ast term)
{
    Z3_context z3 = encoding->z3;
    Z3_ast value = NULL;
    int64_t numerator = 0;
    int64_t denominator = 1;
    Z3_model_eval(z3, model, term, true, &value);
    Z3_sort_kind sort = Z3_get_sort_kind(z3, Z3_get_sort(z3, term));
    if (sort == Z3_BOOL_SORT)
        return Z3_get_bool_value(z3, value) == Z3_L_TRUE ? -1 : 0;
    if (!Z3_is_numeral_ast(z3, value) ||
        !Z3_get_numeral_rational_int64(z3, value, &numerator, &denominator))
        return 0;
    return sort == Z3_REAL_SORT ? real_bits((double)numerator / (double)denominator) : numerator;
}

static void read_loads(const Encoding *encoding, Z3_model model, Inputs *witness)
{
    LoadedValue *loaded =
        ARENA_NEW(encoding->code->arena, LoadedValue, 2 * (size_t)encoding->loads->len);
    witness->loaded = loaded;
    for (unsigned i = 0; i < encoding->loads->len; i++) {
        Value load = g_array_index(encoding->loads, Value, i);
        bool is_shared = !(encoding->facts->uniformity[load] & VARIES_BY_IDS);
        for (int t = 0; t < 2; t++)
            if (encoding->threads[t].values[load])
                loaded[witness->loaded_count++] =
                    (LoadedValue){load, is_shared ? EVERY_ITEM : (int)witness->items[t],
                                  t && witness->group_count > 1,
                                  number_in(encoding, model, encoding->threads[t].values[load])};
    }
}

static void read_model(const Encoding *encoding, Z3_model model, Inputs *witness)
{
    const Inputs *base = encoding->question.base;
    int64_t *arguments = arena_copy(encoding->code->arena, base->arguments,
                                    encoding->code->ops->len, sizeof(int64_t));
    for (unsigned i = 0; i < encoding->inputs->len; i++) {
        Value input = g_array_index(encoding->inputs, Value, i);
        arguments[input] = number_in(encoding, model, encoding->threads[0].values[input]);
    }
    *witness = (Inputs){.arguments = arguments,
                        .item_count = 2,
                        .is_from_solver = true,
                        .group_count = encoding->is_one_group ? 1 : 2,
                        .chosen = ARENA_COPY_ARRAY(encoding->code->arena, Value, encoding->inputs),
                        .chosen_count = encoding->inputs->len};
    for (unsigned d = 0; d < 3; d++) {
        uint64_t groups = (uint64_t)number_in(encoding, model, encoding->group_counts[d]);
        witness->local_size[d] = base->local_size[d];
        witness->global_size[d] = groups == groups_in_launch(base, d)
                                      ? base->global_size[d]
                                      : groups * base->local_size[d];
        for (int t = 0; t < 2; t++)
            witness->groups[t][d] =
                (uint64_t)number_in(encoding, model, encoding->threads[t].group_id[d]);
    }
    for (int t = 0; t < 2; t++)
        witness->items[t] = (unsigned)number_in(encoding, model, linear_id(encoding, t));
    read_loads(encoding, model, witness);
}

static Z3_model take_model(const Encoding *encoding)
{
    Z3_model model = Z3_solver_get_model(encoding->z3, encoding->assertions);
    Z3_model_inc_ref(encoding->z3, model);
    return model;
}

// Adds the bound if the query can still be met with it. Often the model meets it already.
static bool try_bound(Encoding *encoding, Z3_ast bound, Z3_model *model)
{
    if (!number_in(encoding, *model, bound)) {
        if (Z3_solver_check_assumptions(encoding->z3, encoding->assertions, 1, &bound) != Z3_L_TRUE)
            return false;
        Z3_model_dec_ref(encoding->z3, *model);
        *model = take_model(encoding);
    }
    require(encoding, bound);
    return true;
}

static Z3_ast all_at_most(const Encoding *encoding, const GPtrArray *terms, int64_t most)
{
    Z3_ast all = Z3_mk_true(encoding->z3);
    for (unsigned i = 0; i < terms->len; i++)
        all = both(encoding, all, Z3_mk_le(encoding->z3, terms->pdata[i], integer(encoding, most)));
    return all;
}

// A small witness is quick to replay, and a person can follow it.
static void shrink(Encoding *encoding, Z3_model *model)
{
    static const int64_t bounds[] = {1, 4, 32, 512, 8192};
    g_autoptr(GPtrArray) sizes = g_ptr_array_new();
    for (unsigned i = 0; i < encoding->inputs->len + encoding->loads->len; i++) {
        Value value = i < encoding->inputs->len
                          ? g_array_index(encoding->inputs, Value, i)
                          : g_array_index(encoding->loads, Value, i - encoding->inputs->len);
        const Op *op = op_of(encoding->code, value);
        for (int t = 0; t < 2 && !op->is_float && op->bits > 1 && !encoding->question.fixes_limits;
             t++)
            if (encoding->threads[t].values[value])
                g_ptr_array_add(sizes, encoding->threads[t].values[value]);
    }
    g_autoptr(GPtrArray) items = g_ptr_array_new();
    for (int t = 0; t < 2; t++)
        g_ptr_array_add(items, linear_id(encoding, t));
    const GPtrArray *kinds[] = {encoding->counts, sizes, items};
    for (size_t k = 0; k < G_N_ELEMENTS(kinds); k++)
        for (size_t i = 0; i < G_N_ELEMENTS(bounds) && kinds[k]->len > 0; i++)
            if (try_bound(encoding, all_at_most(encoding, kinds[k], bounds[i]), model))
                break;
}

Answer encoding_solve(Encoding *encoding, Inputs *witness)
{
    Z3_lbool result = Z3_solver_check(encoding->z3, encoding->assertions);
    if (result == Z3_L_TRUE) {
        Z3_model model = take_model(encoding);
        shrink(encoding, &model);
        read_model(encoding, model, witness);
        Z3_model_dec_ref(encoding->z3, model);
    }
    Z3_solver_pop(encoding->z3, encoding->assertions, 1);
    g_array_unref(encoding->inputs);
    g_array_unref(encoding->loads);
    g_ptr_array_unref(encoding->counts);
    arena_free(encoding->arena);
    return result == Z3_L_TRUE    ? ANSWER_FOUND
           : result == Z3_L_FALSE ? ANSWER_NEVER
                                  : ANSWER_UNKNOWN;
}
