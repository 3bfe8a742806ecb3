//! Notices input that is piped to a run which draws its own puzzles.

use anyhow::{Result, ensure};

/// Refuses such input, since the user means those puzzles and would get answers to others. `flags` are those that draw.
pub(super) fn refuse(flags: &str) -> Result<()> {
    ensure!(
        !is_given(),
        "puzzles wait on standard input, but others would be drawn: leave out {flags}, or add `< /dev/null`"
    );
    Ok(())
}

/// It reads nothing, since standard input may belong to a loop or a script around the command.
#[cfg(unix)]
fn is_given() -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    use rustix::fs::{FileType, fstat, stat};

    let input = std::io::stdin();
    let Ok(own) = fstat(&input) else { return false };
    let parents = stat(format!("/proc/{}/fd/0", std::os::unix::process::parent_id()));
    let kind = FileType::from_raw_mode(own.st_mode);
    if kind == FileType::CharacterDevice
        || parents.is_ok_and(|parents| (parents.st_dev, parents.st_ino) == (own.st_dev, own.st_ino))
    {
        return false;
    }
    // The other end of a pipeline may still be starting, but a job runner's pipe may stay silent for ever.
    if kind == FileType::Fifo {
        let _ = poll(&mut [PollFd::new(&input, PollFlags::IN)], Some(&Timespec { tv_sec: 1, tv_nsec: 0 }));
    }
    rustix::io::ioctl_fionread(&input).is_ok_and(|bytes| bytes > 0)
}

#[cfg(not(unix))]
fn is_given() -> bool {
    false
}
