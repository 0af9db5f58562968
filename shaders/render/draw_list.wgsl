// Writes and reads the list of the slots that a renderer draws.

// The number of units in a metre, in `DrawParams.lengths`.
const RIBBON_LENGTH_SCALE = 8192.0;

fn get_sorted_item_offset(index: u32) -> u32 {
    return draw.sorted_items + SORT_ITEM_LENGTH * index;
}

fn get_draw_record_offset(slot: u32) -> u32 {
    return draw.records + DRAW_RECORD_LENGTH * slot;
}

// Returns the slot that is drawn at `index`, or `NO_SLOT`.
fn get_drawn_slot(index: u32) -> u32 {
    if HAS_DRAW_LIST {
        return select(NO_SLOT, load_read_only_sort_item_slot(get_sorted_item_offset(index)), index < load_read_only_draw_list_header_item_count(draw.header));
    }
    if draw.large_sprites.word_count == 0u {
        return index;
    }
    if index >= count_set_bits(draw.large_sprites) {
        return NO_SLOT;
    }
    return find_slot_by_rank(draw.large_sprites, index);
}

// Returns a key that sorts larger values first. A negative `value` counts as 0.
fn make_descending_key(value: f32) -> u32 {
    return 0xfffffffeu - (bitcast<u32>(max(value, 1e-30)) << 1u);
}

// The sort removes the item if `is_visible` is false.
fn write_unsorted_item(slot: u32, is_visible: bool, sort_key: u32) {
    if slot < layer.capacity {
        store_sort_item(draw.unsorted_items + SORT_ITEM_LENGTH * slot, SortItem(sort_key, select(NO_SLOT, slot, is_visible)));
    }
}
