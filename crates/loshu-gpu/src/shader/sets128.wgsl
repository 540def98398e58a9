// Sets of up to 128 values, as in `sets32.wgsl`. The low half is x.

alias Set = vec2<u64>;
const SET_BITS = 128i;

fn is_any(values: Set) -> bool {
    return (values.x | values.y) != 0lu;
}

fn up(values: Set, by: i32) -> Set {
    let high = up_64(values.y, by) | down_64(values.x, 64 - by) | up_64(values.x, by - 64);
    return Set(up_64(values.x, by), high);
}

fn down(values: Set, by: i32) -> Set {
    let low = down_64(values.x, by) | up_64(values.y, 64 - by) | down_64(values.y, by - 64);
    return Set(low, down_64(values.y, by));
}

fn shifted(values: Set, k: i32) -> Set {
    return down(values, k) | up(values, -k);
}

fn reversed(values: Set) -> Set {
    return Set(reversed_64(values.y), reversed_64(values.x));
}

fn lowest(values: Set) -> Set {
    return values & Set(0lu - values.x, select(0lu, 0lu - values.y, values.x == 0lu));
}

fn position(bit: Set) -> i32 {
    return position_64(bit.x | bit.y) + select(0, 64, bit.y != 0lu);
}

fn as_set(column: Column) -> Set {
    return Set(column, 0lu);
}

fn as_column(values: Set) -> Column {
    return values.x;
}
