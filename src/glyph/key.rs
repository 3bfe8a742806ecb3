//! Orders strings of one length by their first characters as a number, which settles most comparisons with no call.

const PACKED: usize = size_of::<u128>();

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key<'a> {
    packed: u128,
    rest: Option<&'a [u8]>,
}

impl<'a> Key<'a> {
    #[inline]
    pub fn new(text: &'a [u8]) -> Self {
        let number = |bytes: &[u8; 8]| u128::from(u64::from_be_bytes(*bytes));
        let (front, rest) = text.split_at(text.len().min(PACKED));
        let packed = match (front.first_chunk(), front.last_chunk()) {
            // The two halves may overlap, which does not change the order.
            (Some(high), Some(low)) => number(high) << 64 | number(low),
            _ => front.iter().fold(0, |packed, &byte| packed << 8 | u64::from(byte)).into(),
        };
        Self { packed, rest: (!rest.is_empty()).then_some(rest) }
    }
}
