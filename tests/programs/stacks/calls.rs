// An ordinary chain of calls. A bare thread keeps out frames that vary with the compiler.
use std::hint::black_box;

#[inline(never)]
fn spin() {
    for round in 0..500_000 {
        black_box(round);
    }
}

#[inline(never)]
fn outer(rounds: u32) {
    for _ in 0..rounds {
        spin();
    }
    black_box(rounds);
}

extern "C" fn work(rounds: usize) -> usize {
    outer(rounds as u32);
    black_box(0)
}

extern "C" {
    fn pthread_create(id: *mut usize, attr: usize, f: extern "C" fn(usize) -> usize, x: usize) -> i32;
    fn pthread_join(id: usize, result: usize) -> i32;
}

fn main() {
    let milliseconds: usize = std::env::var("STACKS_MS").map_or(300, |text| text.parse().unwrap());
    let mut thread = 0;
    unsafe {
        pthread_create(&mut thread, 0, work, 4 * milliseconds);
        pthread_join(thread, 0);
    }
}
