//! What the operating system says about memory. Only Linux is asked.

use std::fs;
use std::path::Path;

/// The number after `label` in one of the kernel's files.
fn figure(file: impl AsRef<Path>, label: &str) -> Option<u64> {
    let text = fs::read_to_string(file).ok()?;
    text.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()?.parse().ok()
}

/// The bytes that this process may use: the least of the machine's memory, its control groups' limits and its own.
pub(super) fn usable_memory() -> Option<u64> {
    let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let group_limits = groups.lines().filter_map(|line| line.split_once(":/")).flat_map(|(_, group)| {
        Path::new(group).ancestors().flat_map(|group| {
            let root = Path::new("/sys/fs/cgroup");
            [root.join(group).join("memory.max"), root.join("memory").join(group).join("memory.limit_in_bytes")]
        })
    });
    let mut files: Vec<_> = group_limits.collect();
    files.sort();
    files.dedup();
    let own_limits = ["Max data size", "Max address space"].map(|label| figure("/proc/self/limits", label));
    let physical = figure("/proc/meminfo", "MemTotal:").map(|kib| kib * 1024);
    files.iter().map(|file| figure(file, "")).chain(own_limits).chain([physical]).flatten().min()
}

/// The most memory resident since [`reset_peak_memory`], in bytes.
pub(super) fn peak_memory() -> Option<u64> {
    figure("/proc/self/status", "VmHWM:").map(|kib| kib * 1024)
}

pub(super) fn reset_peak_memory() {
    // Where this fails, the peak is that of the whole process so far, which is still an upper bound.
    let _ = fs::OpenOptions::new().write(true).open("/proc/self/clear_refs").map(|mut file| {
        use std::io::Write;
        file.write_all(b"5")
    });
}
