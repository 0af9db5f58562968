fn main() -> std::process::ExitCode {
    faisca::cli::run()
}
