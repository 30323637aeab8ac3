/* The device's clusters against the host's. */
#include "face/detecting.h"
#include "face/device/device.h"
#include "sched/queue.h"

TestSuite(kernels_face_link, .timeout = 300);

extern const unsigned char face_link_cl[];

enum {
    HITS = 200,
    SIDE = 48, /* So close that clusters are chains, and many pairs are just within reach. */
};

static void link_on_device(face_pass_hit *hits, uint32_t max_hits)
{
    test_rig rig = test_rig_open("group=64");
    sched_kernel kernel;
    ASSERT_OK(sched_build(&rig.scheduler, &(rt_program){"test", (const char *)face_link_cl, ""},
                          "face_link", sched_choose(&rig.scheduler, (sched_work){1, 16, false}),
                          NULL, &kernel, &test_error));
    sched_queue queue = SCHED_QUEUE_INIT("hits", face_pass_hit, HITS);
    ASSERT_OK(sched_queue_load(&rig.scheduler, &queue, rig.stream, hits, HITS, &test_error));
    const rt_arg args[] = {RT_PRIVATE(queue.buffer), RT_VALUE(max_hits)};
    ASSERT_OK(
        sched_enqueue(rig.stream, &kernel, "test", HITS, 3, args, G_N_ELEMENTS(args), &test_error));
    ASSERT_OK(rt_download(rig.stream, queue.buffer, sizeof(sched_queue_header), hits,
                          HITS * sizeof *hits, &test_error));
    ASSERT_OK(rt_finish(rig.stream, &test_error));
    sched_queue_destroy(&queue);
    rt_kernel_destroy(kernel.kernel);
    test_rig_close(&rig);
}

Test(kernels_face_link, its_clusters_give_the_faces_that_the_hosts_do)
{
    face_hit hits[HITS];
    face_pass_hit found[HITS];
    for (uint32_t i = 0; i < HITS; i++) {
        hits[i] = (face_hit){g_rand_int_range(test_random(), 0, SIDE),
                             g_rand_int_range(test_random(), 0, SIDE),
                             g_rand_int_range(test_random(), 17, 24),
                             g_rand_int_range(test_random(), 17, 24), (float)i};
        found[i] = (face_pass_hit){{hits[i].x, hits[i].y, hits[i].width, hits[i].height}, 0, i};
    }
    link_on_device(found, HITS - 1);
    uint32_t memory[HITS];
    cr_assert_eq(face_label_hits(found, HITS, memory).count, HITS, "too many are left alone");

    link_on_device(found, HITS);
    const face_labels labels[] = {face_label_hits(found, HITS, memory), {0}};
    clml_faces *faces[2];
    for (size_t i = 0; i < 2; i++) {
        ASSERT_OK(face_group(hits, HITS, labels[i], 1, 2 * SIDE, 2 * SIDE, &faces[i], &test_error));
    }
    cr_assert(labels[0].count < HITS && faces[1]->count > 3);
    face_assert_equal(faces[0], faces[1], "linked on the device");
    clml_faces_free(faces[0]);
    clml_faces_free(faces[1]);
}
