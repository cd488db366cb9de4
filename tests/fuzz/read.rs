//! Any bytes are read or refused, and what is read survives every format that keeps everything,
//! and being edited in place.
//!
//! With `FORMAT` set to Ron, Xsb, Slc, Json or Grid, only inputs of that format are kept and mutated.

#![no_main]

use std::sync::LazyLock;

use boxwright::Format;
use boxwright::internal::{Original, ReadOptions, Symmetry, read_with};
use libfuzzer_sys::{Corpus, fuzz_target};

static WANTED: LazyLock<Option<String>> = LazyLock::new(|| std::env::var("FORMAT").ok());

fuzz_target!(|bytes: &[u8]| -> Corpus {
    for legend in ["#.@$*", "10234"] {
        read_with(bytes, &ReadOptions { legend: legend.parse().ok(), ..ReadOptions::default() }).ok();
    }
    let Ok(reading) = boxwright::read(bytes) else { return Corpus::Keep };
    if WANTED.as_ref().is_some_and(|wanted| *wanted != format!("{:?}", reading.format)) {
        return Corpus::Reject;
    }
    for format in [Format::Ron, Format::Xsb, Format::Slc, Format::Json] {
        if let Ok(written) = boxwright::write(&reading.collection, format) {
            let again = boxwright::read(written.text.as_bytes()).unwrap();
            assert!(again.bad_levels.is_empty(), "{}", written.text);
            assert_eq!(again.collection, reading.collection, "{}", written.text);
        }
    }
    if let Ok(original) = Original::read(bytes, &ReadOptions::default())
        && !reading.collection.levels.is_empty()
    {
        let mut edited = reading.collection.clone();
        edited.levels.reverse();
        let first = &mut edited.levels[0];
        first.board = Symmetry::CLOCKWISE.board(&first.board);
        (first.title, first.notes, edited.author) = ("é".into(), "a\nb".into(), "c".into());
        edited.levels.push(reading.collection.levels[0].clone());
        original.rewrite(&edited, &Default::default()).ok();
    }
    Corpus::Keep
});
