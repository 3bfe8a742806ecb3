//! What tidying gives.

/// Tidied lines.
#[derive(Default)]
pub(in crate::batch::reader) struct Tidied {
    pub bytes: Vec<u8>,
    /// Where a line starts that must not be solved, and why. It begins with `?`, so that no parser takes it.
    pub refusals: Vec<(usize, &'static str)>,
    /// What was left out.
    pub warning: Option<String>,
}

impl Tidied {
    pub(super) fn push(&mut self, line: &[u8], refusal: Option<&'static str>) {
        if let Some(cause) = refusal {
            self.refusals.push((self.bytes.len(), cause));
            self.bytes.push(b'?');
        }
        self.bytes.extend_from_slice(line);
        self.bytes.push(b'\n');
    }
}
