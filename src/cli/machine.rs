//! The processor, and the memory that this process may use.

use std::fs;
use std::path::Path;

use sysinfo::{CpuRefreshKind, MemoryRefreshKind, System};

pub(super) fn processor() -> String {
    let mut system = System::new();
    system.refresh_cpu_list(CpuRefreshKind::nothing());
    let brand = system.cpus().first().map(|cpu| cpu.brand().trim()).filter(|brand| !brand.is_empty());
    brand.unwrap_or(std::env::consts::ARCH).to_owned()
}

/// The least of the machine's memory, its control groups' limits and the process's own, in bytes.
pub(super) fn usable_memory() -> Option<u64> {
    let mut system = System::new();
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    #[cfg(unix)]
    let own = [rlimit::Resource::DATA, rlimit::Resource::AS].map(|resource| resource.get_soft().ok());
    #[cfg(not(unix))]
    let own = [];
    own.into_iter().chain([Some(system.total_memory()), group_limit()]).flatten().filter(|&bytes| bytes > 0).min()
}

/// sysinfo reads only the root control group, and a Slurm job is limited by one of its own.
fn group_limit() -> Option<u64> {
    let (groups, root) = (fs::read_to_string("/proc/self/cgroup").ok()?, Path::new("/sys/fs/cgroup"));
    let groups =
        groups.lines().filter_map(|line| line.split_once(":/")).flat_map(|(_, group)| Path::new(group).ancestors());
    let files = groups.flat_map(|group| {
        [root.join(group).join("memory.max"), root.join("memory").join(group).join("memory.limit_in_bytes")]
    });
    files.filter_map(|file| fs::read_to_string(file).ok()?.trim().parse().ok()).min()
}
