#include "sim/machine.h"

#include "ir/evaluate.h"

typedef struct {
    int64_t address;
    unsigned bits;
    Register value;
} Cell;

static void free_cell(void *cell)
{
    g_free(((Cell *)cell)->value.lanes);
    g_free(cell);
}

Machine *machine_new(const Facts *facts, const Scenario *scenario)
{
    Machine *machine = g_new0(Machine, 1);
    machine->facts = facts;
    machine->scenario = scenario;
    machine->lane_count = simulated_items(scenario);
    machine->registers = g_new0(Register, facts->code->ops->len);
    machine->private_memory = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, free_cell);
    return machine;
}

void machine_free(Machine *machine)
{
    for (unsigned i = 0; i < machine->facts->code->ops->len; i++)
        g_free(machine->registers[i].lanes);
    g_free(machine->registers);
    g_hash_table_unref(machine->private_memory);
    g_free(machine);
}

void machine_start_group(Machine *machine, const uint64_t group[3])
{
    memcpy(machine->group, group, sizeof machine->group);
    g_hash_table_remove_all(machine->private_memory);
    machine->work = 0;
}

static void set_scalar(Register *to, int64_t number)
{
    to->scalar = number;
    to->differs = false;
}

static int64_t *room_for_lanes(Machine *machine, Register *value)
{
    machine->work += machine->lane_count;
    if (!value->lanes)
        value->lanes = g_new(int64_t, machine->lane_count);
    return value->lanes;
}

int64_t *machine_spread_out(Machine *machine, Register *value)
{
    if (!value->differs) {
        int64_t *lanes = room_for_lanes(machine, value);
        for (unsigned lane = 0; lane < machine->lane_count; lane++)
            lanes[lane] = value->scalar;
    }
    return value->lanes;
}

void machine_copy(Machine *machine, Register *to, const Register *from)
{
    if (to == from)
        return;
    to->scalar = from->scalar;
    to->differs = from->differs;
    if (from->differs)
        memcpy(room_for_lanes(machine, to), from->lanes, machine->lane_count * sizeof(int64_t));
}

void machine_merge(Machine *machine, Register *to, const Register *from, const LaneSet *lanes,
                   const LaneSet *arrived)
{
    if (!to->differs && !from->differs && to->scalar == from->scalar)
        return;
    int64_t *values = machine_spread_out(machine, to);
    to->differs = true;
    FOR_EACH_LANE (lane, lanes) {
        int64_t number = register_at(from, lane);
        values[lane] =
            lanes_have(arrived, lane) && values[lane] != number ? UNKNOWN_NUMBER : number;
    }
}

// With `opcode` a constant, each loop is left with no dispatch inside.
__attribute__((always_inline)) static inline void
compute_lanes(Opcode opcode, Op op, unsigned count, int64_t *restrict out, const Register *in[3])
{
    Register a = *in[0];
    Register b = *in[1];
    Register c = *in[2];
    if (a.differs && !b.differs && opcode != OP_SELECT)
        for (unsigned lane = 0; lane < count; lane++)
            out[lane] = evaluate(opcode, &op, a.lanes[lane], b.scalar, 0);
    else if (a.differs && opcode != OP_SELECT)
        for (unsigned lane = 0; lane < count; lane++)
            out[lane] = evaluate(opcode, &op, a.lanes[lane], b.lanes[lane], 0);
    else if (opcode != OP_SELECT)
        for (unsigned lane = 0; lane < count; lane++)
            out[lane] = evaluate(opcode, &op, a.scalar, b.lanes[lane], 0);
    else
        for (unsigned lane = 0; lane < count; lane++)
            out[lane] = evaluate(opcode, &op, register_at(&a, lane), register_at(&b, lane),
                                 register_at(&c, lane));
}

VECTORIZED static void compute(Machine *machine, const Op *op, Register *result)
{
    const Register *in[3];
    for (int i = 0; i < 3; i++)
        in[i] = &machine->registers[op->operands[i]];
    if (!in[0]->differs && !in[1]->differs && !in[2]->differs) {
        set_scalar(result, evaluate(op->opcode, op, in[0]->scalar, in[1]->scalar, in[2]->scalar));
        return;
    }
    int64_t *out = room_for_lanes(machine, result);
    result->differs = true;
    // The commonest opcodes get loops of their own.
    switch (op->opcode) {
#define CASE(opcode)                                              \
    case opcode:                                                  \
        compute_lanes(opcode, *op, machine->lane_count, out, in); \
        break
        CASE(OP_ADD);
        CASE(OP_SUB);
        CASE(OP_MUL);
        CASE(OP_AND);
        CASE(OP_SHL);
        CASE(OP_RESIZE);
        CASE(OP_ZEXT);
        CASE(OP_EQ);
        CASE(OP_NE);
        CASE(OP_SLT);
        CASE(OP_SLE);
        CASE(OP_ULT);
        CASE(OP_SMIN);
        CASE(OP_SMAX);
        CASE(OP_SELECT);
#undef CASE
    default:
        compute_lanes(op->opcode, *op, machine->lane_count, out, in);
    }
}

static void set_ids(Machine *machine, Register *result, uint64_t period, uint64_t count)
{
    int64_t *lanes = room_for_lanes(machine, result);
    uint64_t id = 0;
    for (unsigned lane = 0; lane < machine->lane_count; id = id + 1 < count ? id + 1 : 0)
        for (uint64_t end = MIN(lane + period, machine->lane_count); lane < end; lane++)
            lanes[lane] = (int64_t)id;
    result->scalar = 0;
    result->differs = count > 1;
}

static void run_work_item_function(Machine *machine, const Op *op, Register *result)
{
    const Scenario *scenario = machine->scenario;
    const unsigned *size = scenario->local_size;
    unsigned lanes = machine->facts->launch->sub_group_size;
    size_t d = (size_t)op->number;
    if (op->opcode == OP_LOCAL_ID)
        set_ids(machine, result,
                d == 0   ? 1
                : d == 1 ? size[0]
                         : (uint64_t)size[0] * size[1],
                size[d]);
    else if (op->opcode == OP_LANE_ID)
        set_ids(machine, result, 1, lanes);
    else if (op->opcode == OP_WARP_ID)
        set_ids(machine, result, lanes, MAX_GROUP_SIZE);
    else if (op->opcode == OP_GROUP_ID)
        set_scalar(result, (int64_t)machine->group[d]);
    else if (op->opcode == OP_LOCAL_SIZE)
        set_scalar(result, size[d]);
    else if (op->opcode == OP_GROUP_COUNT)
        set_scalar(result, (int64_t)((scenario->global_size[d] + size[d] - 1) / size[d]));
    else
        set_scalar(result, (int64_t)scenario->global_size[d]);
}

static gboolean is_in_object(void *address, void *cell G_GNUC_UNUSED, void *object)
{
    return *(int64_t *)address >> OBJECT_SHIFT == *(int64_t *)object + 1;
}

static void run_store(Machine *machine, const Op *op, const LaneSet *active)
{
    const Register *address = &machine->registers[op->operands[0]];
    const Register *value = &machine->registers[op->operands[1]];
    if (op->bits == 0 || address->differs || address->scalar == UNKNOWN_NUMBER) {
        g_hash_table_foreach_remove(machine->private_memory, is_in_object, (void *)&op->number);
        return;
    }
    Cell *cell = g_hash_table_lookup(machine->private_memory, &address->scalar);
    if (cell) {
        machine_merge(machine, &cell->value, value, active, &(LaneSet){0});
    } else {
        cell = g_new0(Cell, 1);
        cell->address = address->scalar;
        machine_copy(machine, &cell->value, value);
        g_hash_table_insert(machine->private_memory, &cell->address, cell);
    }
    cell->bits = op->bits;
}

static bool load_known(Machine *machine, const Op *op, Register *result)
{
    const Register *address = &machine->registers[op->operands[0]];
    if (op->number < 0 || address->differs)
        return false;
    const Object *object = object_of(machine->facts->code, (size_t)op->number);
    uint64_t offset = (uint64_t)address->scalar - ((uint64_t)(op->number + 1) << OBJECT_SHIFT);
    if (object->contents && !op->is_float && offset < object->size &&
        offset + op->bits / 8 <= object->size) {
        uint64_t number = 0;
        for (unsigned i = 0; i < op->bits / 8U; i++)
            number |= (uint64_t)object->contents[offset + i] << 8 * i;
        set_scalar(result, sign_extended(number, op->bits));
        return true;
    }
    const Cell *cell = g_hash_table_lookup(machine->private_memory, &address->scalar);
    if (cell && cell->bits == op->bits)
        machine_copy(machine, result, &cell->value);
    return cell && cell->bits == op->bits;
}

bool is_beyond_simulation(const Facts *facts, Value value)
{
    const Op *op = op_of(facts->code, value);
    bool is_logic = op->bits == 1 && (op->opcode == OP_PHI || op->opcode == OP_SELECT ||
                                      (op->opcode >= OP_AND && op->opcode <= OP_XOR));
    return facts->uniformity[value] & (VARIES_BY_DATA | VARIES_BY_OPAQUE) && !is_logic &&
           op->opcode != OP_STORE;
}

void machine_run(Machine *machine, Value value, const LaneSet *active)
{
    const Facts *facts = machine->facts;
    const Op *op = op_of(facts->code, value);
    Register *result = &machine->registers[value];
    machine->work += 8;
    if (is_beyond_simulation(facts, value)) {
        set_scalar(result, UNKNOWN_NUMBER);
    } else if (is_computable(op->opcode)) {
        compute(machine, op, result);
    } else if (op->opcode == OP_CONSTANT || op->opcode == OP_UNDEFINED) {
        set_scalar(result, op->number);
    } else if (op->opcode == OP_OBJECT) {
        set_scalar(result, (op->number + 1) << OBJECT_SHIFT);
    } else if (op->opcode >= OP_LOCAL_ID && op->opcode <= OP_WARP_ID) {
        run_work_item_function(machine, op, result);
    } else if (op->opcode == OP_STORE) {
        run_store(machine, op, active);
    } else if (op->opcode != OP_LOAD || !load_known(machine, op, result)) {
        bool differs = facts->uniformity[value] & VARIES_BY_ID_0 << facts->lane_dimension;
        set_scalar(result, differs ? UNKNOWN_NUMBER : machine->scenario->samples[value]);
    }
}
