// Sets of up to 32 values. A shift by the width or more, or by a negative number, leaves nothing.

alias Set = u32;
alias Column = u32;
const SET_BITS = 32i;

fn is_any(values: Set) -> bool {
    return values != 0u;
}

fn up(values: Set, by: i32) -> Set {
    return select(0u, values << u32(by), u32(by) < 32u);
}

// The x for which k + x is in the set. One shift of a double word serves both signs.
fn shifted(values: Set, k: i32) -> Set {
    let by = u32(k + 32);
    return select(0u, u32(joined(0u, values) >> by), by < 64u);
}

fn reversed(values: Set) -> Set {
    return reverseBits(values);
}

fn lowest(values: Set) -> Set {
    return values & (0u - values);
}

// Of the only bit that is set.
fn position(bit: Set) -> i32 {
    return i32(firstLeadingBit(bit));
}

fn as_set(column: Column) -> Set {
    return column;
}

fn as_column(values: Set) -> Column {
    return values;
}
