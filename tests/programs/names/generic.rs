// Spends its time in generic::Mixer<u64>::mix.
use std::hint::black_box;

struct Mixer<T>(T);

impl<T: Copy + Into<u64>> Mixer<T> {
    #[inline(never)]
    fn mix(&self, rounds: u64) -> u64 {
        (0..rounds).fold(self.0.into(), |sum, round| black_box(sum ^ round).rotate_left(5))
    }
}

fn main() {
    black_box(Mixer(black_box(7u64)).mix(black_box(50_000_000)));
}
