//! Every test that needs no display, in one program so that it is linked once.

mod authors;
mod command_line;
mod designing;
mod difficulty;
mod drawing;
mod exercise;
mod files;
mod findings;
mod formats;
mod frozen;
mod generator;
mod goals;
mod insight;
mod levels;
mod monkey;
mod newcomer;
mod outside;
mod packs;
mod playing;
mod rewriting;
mod round_trips;
mod solutions;
mod solver;
mod support;
mod window;
