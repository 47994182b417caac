//! Times lede's Rust crate. Reads `CHARS TEXT` records that end in NUL, and prints the least seconds for all.

use std::hint::black_box;
use std::io::{read_to_string, stdin};
use std::time::Instant;

fn main() {
    let input = read_to_string(stdin()).expect("UTF-8 on standard input");
    let records = input.split_terminator('\0').filter_map(|record| record.split_once(' '));
    let topics: Vec<(usize, &str)> =
        records.map(|(chars, text)| (chars.parse().expect("a budget"), text)).collect();
    let round = |_| {
        let started = Instant::now();
        for &(chars, text) in &topics {
            black_box(lede::summarize(text, chars, lede::Mode::Default));
        }
        started.elapsed().as_secs_f64()
    };
    println!("{}", (0..7).map(round).fold(f64::INFINITY, f64::min));
}
