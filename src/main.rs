fn main() -> std::process::ExitCode {
    boxwright::internal::run()
}
