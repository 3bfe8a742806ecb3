//! `glue MODULE FOLDER` does what the `wasm-bindgen` command does for a web page.
//!
//! The command must match the crate of that name to the last digit. Here one lock file keeps them in step, and there
//! is much less to compile.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [_, module, folder] = &std::env::args_os().collect::<Vec<_>>()[..] else { bail!("usage: glue MODULE FOLDER") };
    Bindgen::new()
        .input_path(module)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .generate(folder)
}
