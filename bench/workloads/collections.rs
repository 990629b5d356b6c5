// Input for the rustc workload: many instances of generic collections.
use std::collections::{BTreeMap, HashMap, VecDeque};

fn churn<const N: usize>(text: &str) -> String {
    let mut ordered: BTreeMap<[u8; N], VecDeque<[u8; N]>> = BTreeMap::new();
    let mut counts: HashMap<[u8; N], usize> = HashMap::new();
    for key in text.bytes().map(|byte| [byte; N]) {
        ordered.entry(key).or_default().push_back(key);
        *counts.entry(key).or_default() += 1;
    }
    let mut keys: Vec<_> = counts.into_iter().collect();
    keys.sort();
    ordered.remove(&keys[0].0);
    format!("{ordered:?}{keys:?}")
}

macro_rules! each_size {
    ($text:expr, $($size:literal)*) => { $(println!("{}", churn::<$size>($text));)* };
}

fn main() {
    let text: String = std::env::args().collect();
    each_size!(&text, 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20);
}
