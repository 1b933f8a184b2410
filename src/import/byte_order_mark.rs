//! Strips the UTF-8 byte-order mark, which some Windows editors put at the start of a text file and parsers refuse.

pub const BYTE_ORDER_MARK: &str = "\u{feff}";

pub fn without_byte_order_mark(text: &str) -> &str {
    text.trim_start_matches(BYTE_ORDER_MARK)
}
