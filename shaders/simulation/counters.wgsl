// 64-bit counters in `atomics`. `offset` is that of the low word, and the high word follows it.

fn add_to_counter(offset: u32, amount: u32) {
    if atomicAdd(&atomics[offset], amount) > ~amount {
        atomicAdd(&atomics[offset + 1u], 1u);
    }
}

fn decrement_counter(offset: u32) {
    if atomicSub(&atomics[offset], 1u) == 0u {
        atomicSub(&atomics[offset + 1u], 1u);
    }
}
