//! The `loshu` command.

fn main() -> std::process::ExitCode {
    // The shells of Windows leave it to the program to expand `shards/*.json`.
    loshu_cli::run(wild::args_os()).into()
}
