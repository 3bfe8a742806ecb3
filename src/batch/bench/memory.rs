//! The peak memory of one measurement. Only Linux can start that figure afresh, so only Linux is asked.

use std::fs;

/// The most memory resident since [`reset_peak`], in bytes.
pub(super) fn peak() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let kib = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.split_whitespace().next()?;
    kib.parse::<u64>().ok().map(|kib| kib * 1024)
}

pub(super) fn reset_peak() {
    // Where this fails, the peak is that of the whole process so far, which is still an upper bound.
    let file = fs::OpenOptions::new().write(true).open("/proc/self/clear_refs");
    let _ = file.map(|mut file| std::io::Write::write_all(&mut file, b"5"));
}
