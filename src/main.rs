fn main() -> std::process::ExitCode {
    swimlab::main()
}
