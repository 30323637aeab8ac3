/* Plans for an H100, which need no device. */
#include "tensor/ranged/arrange.h"
#include "tensor/ranged/boxes.h"
#include "tensor/ranged/source.h"
#include "tensor/tensors.h"

TestSuite(tensor_plans, .fini = test_destroy_kept, .timeout = 300);

static const rt_traits H100 = {
    .compute_units = 132,
    .unit = {2048, 32, 228 << 10, 32, 128},
    .megahertz = 1755,
    .max_group_items = 1024,
    .local_bytes = 48 << 10,
    .local_is_dedicated = true,
};

typedef struct planned {
    ranged_operation operation;
    ranged_plan plan;
    tensor_storage storages[3];
} planned;

static ranged_operand *add(planned *p, const char *name, ranged_role role)
{
    ranged_operand *operand = ranged_add_operand(&p->operation, name, role, CLML_DTYPE_FLOAT32);
    operand->storage = &p->storages[p->operation.count - 1];
    operand->is_in_loop = role == RANGED_INPUT && p->operation.axes > p->operation.parallel;
    return operand;
}

static planned *start(int64_t size, size_t accumulation_axes, int64_t steps)
{
    planned *p = g_new0(planned, 1);
    p->operation.parallel = 2;
    p->operation.axes = 2 + accumulation_axes;
    for (size_t j = 0; j < p->operation.axes; j++) {
        p->operation.sizes[j] = j < 2 ? size : steps;
    }
    p->operation.strategy = (clml_strategy){.state = {{"sum", CLML_DTYPE_FLOAT32, 0}},
                                            .loop = "sum += a * b;",
                                            .post = "out = sum;",
                                            .flags = CLML_STRATEGY_VECTORS};
    return p;
}

static void add_matrix(planned *p, const char *name, ranged_role role, size_t rows, size_t columns)
{
    ranged_operand *matrix = add(p, name, role);
    const int64_t *sizes = p->operation.sizes;
    ranged_add_side(matrix, rows, sizes[rows], sizes[columns]);
    ranged_add_side(matrix, columns, sizes[columns], 1);
}

static planned *finish(planned *p, const char *schedule)
{
    sched scheduler;
    ASSERT_OK(sched_configure(&scheduler, &H100, schedule, "tensor", &test_error));
    add_matrix(p, "out", RANGED_RESULT, 0, 1);
    ranged_arrange(&p->operation);
    ranged_plan_make(&scheduler, &p->operation, &p->plan);
    return p;
}

static planned *plan_product(int64_t size, const char *schedule)
{
    planned *p = start(size, 1, size);
    add_matrix(p, "a", RANGED_INPUT, 0, 2);
    add_matrix(p, "b", RANGED_INPUT, 2, 1);
    return finish(p, schedule);
}

static planned *plan_filter(int64_t size, int64_t window, const char *schedule)
{
    planned *p = start(size, 2, window);
    add_matrix(p, "a", RANGED_INPUT, 0, 1);
    for (size_t i = 0; i < 2; i++) {
        p->operation.operands[0].sides[i].steps[2 + i] = 1;
        p->operation.operands[0].sides[i].offset = -window / 2;
    }
    add_matrix(p, "b", RANGED_INPUT, 2, 3);
    return finish(p, schedule);
}

static planned *plan_elements(int64_t size, bool is_transposed)
{
    planned *p = start(size, 0, 0);
    add_matrix(p, "a", RANGED_INPUT, 0, 1);
    add_matrix(p, "b", RANGED_INPUT, is_transposed, !is_transposed);
    return finish(p, "");
}

Test(tensor_plans, a_large_product_has_register_blocks_and_no_bank_conflicts)
{
    g_autofree planned *p = plan_product(4096, "");
    cr_assert(p->plan.is_tiled);
    cr_assert_geq(ranged_block_size(&p->plan, 0) * ranged_block_size(&p->plan, 1), 64);
    for (size_t n = 0; n < 2; n++) {
        cr_assert_eq(ranged_box_conflicts(&p->operation, &p->plan, n), 1);
        cr_assert_eq(p->plan.boxes[n].width, 4);
    }
}

Test(tensor_plans, the_schedule_turns_each_mechanism_off)
{
    g_autofree planned *unboxed = plan_product(4096, "cache=off");
    cr_assert_not(unboxed->plan.is_tiled);
    g_autofree planned *single = plan_product(4096, "bundle=1");
    cr_assert_eq(ranged_product(single->plan.slots, 0, 2), 1);
    g_autofree planned *unpadded = plan_product(4096, "banks=off");
    cr_assert_gt(ranged_box_conflicts(&unpadded->operation, &unpadded->plan, 1), 1);
}

Test(tensor_plans, boxes_fit_local_memory_for_any_window)
{
    for (int64_t window = 2; window < 400; window += 1 + window / 4) {
        for (size_t kib = 1; kib <= 48; kib *= 3) {
            g_autofree planned *p = plan_filter(1000, window, test_format("local=%zu", kib));
            const size_t bytes =
                sizeof(float) * (p->plan.boxes[0].elements + p->plan.boxes[1].elements);
            cr_assert(p->plan.is_tiled && bytes <= kib << 10, "%zu bytes for a window of %d", bytes,
                      (int)window);
        }
    }
}

Test(tensor_plans, a_small_table_is_copied_unless_pre_reads_it)
{
    static const struct {
        int64_t size;
        const char *pre;
        uint32_t room;
    } TABLES[] = {{766, NULL, 1024}, {1025, NULL, 0}, {766, "sum = b(0);", 0}};
    for (size_t i = 0; i < COUNT_OF(TABLES); i++) {
        g_autofree planned *p = start(1000, 1, 9);
        p->operation.strategy.pre = TABLES[i].pre;
        add_matrix(p, "a", RANGED_INPUT, 0, 2);
        ranged_operand *table = add(p, "b", RANGED_TABLE);
        table->rank = table->whole_sides = 1;
        table->sides[0] = (ranged_side){.size = TABLES[i].size, .stride = 1};
        cr_assert_eq(finish(p, "")->plan.copies[1], TABLES[i].room);
    }
}

Test(tensor_plans, only_a_transposed_input_of_an_element_wise_operation_gets_a_box)
{
    g_autofree planned *straight = plan_elements(4096, false);
    cr_assert(!straight->plan.is_tiled && straight->operation.axes == 1);
    g_autofree planned *crossed = plan_elements(4096, true);
    cr_assert(!crossed->plan.boxes[0].elements && crossed->plan.boxes[1].elements);
    cr_assert_eq(ranged_box_conflicts(&crossed->operation, &crossed->plan, 1), 1);
    cr_assert_eq(ranged_product(crossed->plan.workers, 0, 2), 4 * crossed->plan.shape.group_items);
}

static planned *plan_two_passes(int64_t steps)
{
    planned *p = start(64, 1, steps);
    p->operation.has_second_pass = true;
    p->operation.strategy.merge = "sum += other_sum;";
    add_matrix(p, "a", RANGED_INPUT, 1, 2);
    ranged_add_side(p->operation.operands, 0, 64, 64 * steps);
    return finish(p, "");
}

Test(tensor_plans, a_second_pass_holds_its_inputs_if_they_fit_the_registers)
{
    for (int64_t steps = 4; steps < 100000; steps += 1 + steps / 3) {
        g_autofree planned *p = plan_two_passes(steps);
        const int64_t held = (int64_t)p->plan.held_steps * p->plan.lanes;
        cr_assert(steps <= 16384 ? held >= steps && held < 2 * steps : held == 0, "%d of %d",
                  (int)held, (int)steps);
    }
}

Test(tensor_plans, sizes_are_not_source)
{
    g_autofree planned *first = plan_elements(1000, false);
    g_autofree planned *second = plan_elements(3002, false);
    g_autofree char *first_source = ranged_source(&first->operation, &first->plan);
    g_autofree char *second_source = ranged_source(&second->operation, &second->plan);
    cr_assert_str_eq(first_source, second_source);
}

Test(tensor_plans, indices_become_64_bits_before_they_could_overflow)
{
    g_autofree planned *small = plan_elements(1 << 14, false);
    g_autofree planned *large = plan_elements(1 << 16, false);
    cr_assert(!small->plan.has_long_index && large->plan.has_long_index);
}
