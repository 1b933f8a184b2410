//! The one integration test binary: a module for each behaviour, and a small fixture.

mod export;
mod fixture;
mod picture;
mod props;
mod scripts;
mod styles;
mod swim;
