/* A sweep of the Gibbs sampler: steps of three phases each. */
#include "lda/sample.cl"
#include "lda/update.cl"
#include "sched/sync.cl"

/* Collective. */
SCHED_INLINE void sample_phase(const state *s, lda_step step, sched_dealer dealer,
                               local long *before, local long2 *exchange)
{
    word w = start_sampling(s, before);
    for (uint2 hand; hand = sched_deal_hand(dealer, step.pieces), hand.x < hand.y;) {
        for (uint i = hand.x; i < hand.y; i++) {
            const lda_piece piece = s->pieces[step.first_piece + i];
            if (s->setup.is_loading) {
                load_piece(s, step, piece);
            } else {
                sample_piece(s, &w, step, piece, exchange);
            }
        }
    }
}

/* Collective. The tasks are the step's pieces, then the documents. */
SCHED_INLINE void update_phase(const state *s, uint step_index, lda_step step, sched_dealer dealer)
{
    const updater u = start_updating(s);
    for (uint2 hand;
         hand = sched_deal_hand(dealer, step.pieces + s->setup.documents), hand.x < hand.y;) {
        for (uint i = hand.x; i < hand.y; i++) {
            if (i >= step.pieces) {
                update_document(s, &u, step_index, i - step.pieces);
            } else if (s->pieces[step.first_piece + i].word_slots > 0) {
                update_word(s, &u, step, s->pieces[step.first_piece + i]);
            }
        }
    }
    finish_updating(s, &u);
}

SCHED_KERNEL void
lda_sweep(lda_setup setup, global const lda_step *steps, global const uint *offsets,
          global const lda_slot *slots, global const lda_piece *pieces, global const float *alpha,
          global ushort *assignments, global ushort *counted, global ushort2 *moves,
          global lda_row *document_rows, global uint4 *document_entries, global lda_row *word_rows,
          global uint2 *word_entries, global uint *topic_tokens, global float4 *topics,
          global long *bare_phi, global long *smoothing, global uint *dealt,
          SCHED_CACHED uint4 *memory, uint2 range, global sched_sync_state *sync)
{
    local long scratch[SCHED_SUM_SCRATCH_LONGS];
    local long before[SCHED_GROUP_ITEMS];
    local long2 exchange[TOKEN_LANES > 1 ? SCHED_GROUP_ITEMS : 1];
    local uint shared[SCHED_PHASES_SHARED];
    local uint ticket;
    const state s = {setup,
                     offsets,
                     slots,
                     pieces,
                     alpha,
                     assignments,
                     counted,
                     moves,
                     document_rows,
                     document_entries,
                     word_rows,
                     word_entries,
                     topic_tokens,
                     topics,
                     bare_phi,
                     smoothing,
                     sched_tile_memory(memory, setup.memory_bytes),
                     scratch};

    for (sched_phases p = sched_phases_start(range, sync, shared); sched_phases_left(&p);
         sched_phases_next(&p)) {
        const uint step = p.phase / LDA_PHASES;
        const sched_dealer dealer = {dealt + p.phase, p.groups, &ticket};
        if (p.phase % LDA_PHASES == LDA_PHASE_SAMPLE) {
            sample_phase(&s, steps[step], dealer, before, exchange);
        } else if (p.phase % LDA_PHASES == LDA_PHASE_UPDATE) {
            update_phase(&s, step, steps[step], dealer);
        } else if (p.rank == 0) {
            table_topics(&s);
        }
    }
}
