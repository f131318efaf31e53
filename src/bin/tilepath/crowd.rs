//! `tilepath crowd`.

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: &Args, _: &mut impl std::io::Write) -> crate::Outcome {
    Err("not built yet".into())
}
