// Sets of up to 64 values, as in `sets32.wgsl`.

alias Set = u64;
const SET_BITS = 64i;

fn is_any(values: Set) -> bool {
    return values != 0lu;
}

fn up(values: Set, by: i32) -> Set {
    return up_64(values, by);
}

fn shifted(values: Set, k: i32) -> Set {
    let by = u32(abs(k));
    return select(0lu, select(values << by, values >> by, k >= 0), by < 64u);
}

fn reversed(values: Set) -> Set {
    return reversed_64(values);
}

fn lowest(values: Set) -> Set {
    return values & (0lu - values);
}

fn position(bit: Set) -> i32 {
    return position_64(bit);
}

fn as_set(column: Column) -> Set {
    return column;
}

fn as_column(values: Set) -> Column {
    return values;
}
