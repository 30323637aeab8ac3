/* A user of the bank list, whose answer the host can work out. */
#include "sched/banks.cl"

#define NUMBERS (16 * SCHED_BANKS)

/* Number n is in bank 5n. Counts in `visits` the rounds in which each is given to a work-item of
 * its bank; round r strikes out the multiples of r + 2. What is left then gets 100 more. */
SCHED_KERNEL void strike_in_banks(uint rounds, global uint *visits)
{
    local ushort memory[2 * NUMBERS];
    local uint bank_counters[SCHED_BANK_COUNTERS];
    local uint counters[SCHED_LIST_COUNTERS];
    sched_bank_list banks = sched_bank_list_start(memory, NUMBERS, bank_counters);
    SCHED_FOR_EACH (n, NUMBERS) {
        sched_bank_list_put(&banks, 5 * n % SCHED_BANKS, n);
    }
    sched_bank_list_advance(&banks);
    for (uint round = 0; round < rounds; round++) {
        const uint end = sched_bank_list_end(&banks);
        SCHED_FOR_EACH (slot, end) {
            const uint n = banks.current[slot];
            atomic_add(&visits[n], 5 * n % SCHED_BANKS == sched_own_bank());
            if (n % (round + 2) != 0) {
                sched_bank_list_put(&banks, sched_own_bank(), n);
            }
        }
        sched_bank_list_advance(&banks);
    }
    const sched_list list = sched_bank_list_pack(&banks, counters);
    SCHED_FOR_EACH (slot, list.slots) {
        atomic_add(&visits[sched_list_get(&list, slot)], 100);
    }
}
