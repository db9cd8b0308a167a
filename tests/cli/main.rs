//! The `gridwalk` program, run as a script would run it.

mod corpus;
mod solve;
mod subcommands;

use std::path::Path;

use assert_cmd::cargo::cargo_bin_cmd;

struct Output {
    status: i32,
    out: String,
    errors: String,
}

impl Output {
    fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("not JSON: {}{}", self.out, self.errors))
    }
}

/// Runs the program in a folder, with no display and with `input` on standard input.
fn run_in(folder: impl AsRef<Path>, arguments: &str, input: &str) -> Output {
    let mut command = cargo_bin_cmd!("gridwalk");
    command.current_dir(folder).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
    let output = command.args(arguments.split_whitespace()).write_stdin(input).output().unwrap();
    let [out, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Output { status: output.status.code().unwrap(), out, errors }
}

fn run(arguments: &str, input: &str) -> Output {
    run_in("tests/cases", arguments, input)
}
