// Rank and select queries on a `SlotMask`. They read the copy that the last scan left in `metadata`.

const NO_SLOT = 0xffffffffu;

fn get_group_count(mask: SlotMask) -> u32 {
    return (mask.word_count + WORKGROUP_SIZE - 1u) / WORKGROUP_SIZE;
}

fn get_slot_bit(slot: u32) -> u32 {
    return 1u << (slot % 32u);
}

// Returns the offset in `atomics` of the word that holds the bit of `slot`.
fn get_mask_word_offset(mask: SlotMask, slot: u32) -> u32 {
    return mask.bits + slot / 32u;
}

fn get_ranked_word_offset(mask: SlotMask, word: u32) -> u32 {
    return mask.ranks + RANKED_WORD_LENGTH * word;
}

// Returns the word that held the bit of `slot` at the last scan.
fn load_scanned_word(mask: SlotMask, slot: u32) -> u32 {
    return load_ranked_word_bits(get_ranked_word_offset(mask, slot / 32u));
}

fn contains_slot(mask: SlotMask, slot: u32) -> bool {
    return (load_scanned_word(mask, slot) & get_slot_bit(slot)) != 0u;
}

fn count_set_bits(mask: SlotMask) -> u32 {
    return metadata[mask.group_sums + get_group_count(mask)];
}

// Returns the number of set bits before `slot`.
fn get_slot_rank(mask: SlotMask, slot: u32) -> u32 {
    let word = slot / 32u;
    let ranked = load_ranked_word(get_ranked_word_offset(mask, word));
    return metadata[mask.group_sums + word / WORKGROUP_SIZE] + ranked.rank + countOneBits(ranked.bits & (get_slot_bit(slot) - 1u));
}

// Returns the index of the last of `count` prefix sums that is at most `value`. They are `stride` words
// apart in `metadata`, starting at `first`.
fn search_prefix_sums(first: u32, count: u32, stride: u32, value: u32) -> u32 {
    var low = 0u;
    var high = count;
    while high - low > 1u {
        let middle = (low + high) / 2u;
        if metadata[first + middle * stride] <= value {
            low = middle;
        } else {
            high = middle;
        }
    }
    return low;
}

// Returns the slot of the set bit that has `rank` set bits before it.
fn find_slot_by_rank(mask: SlotMask, rank: u32) -> u32 {
    let group = search_prefix_sums(mask.group_sums, get_group_count(mask), 1u, rank);
    var remaining = rank - metadata[mask.group_sums + group];
    var word = group * WORKGROUP_SIZE;
    let first_rank = get_ranked_word_offset(mask, word) + RANKED_WORD_RANK;
    word += search_prefix_sums(first_rank, min(WORKGROUP_SIZE, mask.word_count - word), RANKED_WORD_LENGTH, remaining);
    let ranked = load_ranked_word(get_ranked_word_offset(mask, word));
    remaining -= ranked.rank;

    var bit = 0u;
    for (var width = 16u; width > 0u; width /= 2u) {
        if countOneBits(ranked.bits & ((1u << (bit + width)) - 1u)) <= remaining {
            bit += width;
        }
    }
    return word * 32u + bit;
}
