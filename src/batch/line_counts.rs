//! Counts lines by their first bytes. This is most of the reader's serial cost, so it is written for the compiler
//! to vectorise: byte counters, and no branch.

/// A byte that starts no empty line and no comment. `0xE2` leads the box tiles, but also rare spaces and quotes,
/// which have `0x80` or `0x81` next.
#[inline(always)]
pub(super) fn starts_content(first: u8, second: u8) -> bool {
    ((first as i8 >= b'0' as i8) & (first != b';')) | ((first == 0xE2) & (second > 0x81))
}

pub(super) struct LineCounts {
    pub lines: u64,
    pub empty: u64,
    /// Lines of content that follow an empty line.
    pub blocks: u64,
    /// Lines whose first bytes do not tell what they are.
    pub odd: u64,
}

/// `bytes` end with a line ending.
#[inline(always)]
pub(super) fn count_lines(bytes: &[u8]) -> LineCounts {
    const LANES: usize = 64;
    const WINDOW: usize = LANES + 3;
    let mut totals = [0; 4];
    // Each window looks at the lines that start at its bytes 2..66.
    let mut add = |text: &[u8], windows: usize| {
        let mut counts = [[0u8; LANES]; 4];
        for window in (0..windows).filter_map(|n| text[n * LANES..].first_chunk::<WINDOW>()) {
            for lane in 0..LANES {
                let starts = window[lane + 1] == b'\n';
                let (empty, content) = (window[lane + 2] == b'\n', starts_content(window[lane + 2], window[lane + 3]));
                let flags = [starts, starts & empty, starts & content & (window[lane] == b'\n'), starts & content];
                for (count, flag) in counts.iter_mut().zip(flags) {
                    count[lane] = count[lane].wrapping_add(u8::from(flag));
                }
            }
        }
        for (total, count) in totals.iter_mut().zip(counts) {
            *total += count.iter().map(|&n| u64::from(n)).sum::<u64>();
        }
    };
    let mut at = 0;
    while at < bytes.len() {
        let whole = if at == 0 { 0 } else { ((bytes.len() - at - 1) / LANES).min(255) };
        // The ends are copied and padded: two line endings come before the text, and none with its last byte.
        let mut edge = [0; WINDOW];
        if whole == 0 {
            let byte = |i: usize| (at + i).checked_sub(2).map_or(Some(&b'\n'), |i| bytes.get(i)).copied();
            edge = std::array::from_fn(|i| byte(i).unwrap_or(0));
        }
        add(if whole == 0 { &edge } else { &bytes[at - 2..] }, whole.max(1));
        at += whole.max(1) * LANES;
    }
    let [starts, empty, blocks, content] = totals;
    // The last line ending seems to start a line, unless it is the last byte of a window.
    let lines = starts - u64::from(!bytes.len().is_multiple_of(LANES));
    LineCounts { lines, empty, blocks, odd: lines - empty - content }
}
