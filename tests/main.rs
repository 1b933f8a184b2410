//! The one integration test binary: a module for each behaviour, and a small fixture.

mod fixture;
mod picture;
mod props;
mod scripts;
mod swim;
