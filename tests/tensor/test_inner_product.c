#include "tensor/products.h"

static void assert_random_products_agree(clml_tensor_engine *engine, size_t count, size_t points)
{
    clml_tensor_engine *reference = test_engine("ref", NULL);
    for (size_t i = 0; i < count; i++) {
        const clml_inner_product product =
            product_draw(reference, test_random(), i % PRODUCT_KINDS, points);
        product_assert_agrees(engine, &product, test_format("case %zu", i));
    }
}

Test(tensor_inner_product, random_products_agree_with_the_reference)
{
    assert_random_products_agree(test_engine(test_device(), NULL), 10, 200000);
}

Test(tensor_inner_product, random_products_agree_in_a_gpus_plan)
{
    assert_random_products_agree(test_engine(test_device(), TEST_GPU_SCHEDULE), 5, 200000);
}

Test(slow_tensor_inner_product, random_products_agree_under_every_schedule)
{
    for (size_t i = 0; i < TEST_SCHEDULE_COUNT; i++) {
        assert_random_products_agree(test_engine(test_device(), TEST_SCHEDULES[i]), 40, 1000000);
    }
}
