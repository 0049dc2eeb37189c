//! The nimscope command.

fn main() -> std::process::ExitCode {
    nimscope::run_command(std::env::args_os()).into()
}
