//! Every operation, at every level that the processor has, against scalar arithmetic.

use super::{Bytes, Isa, Kernel, Simd, Table, Words, positions_of};

/// Random words, of which some are 0 or all ones.
fn words(seed: u64) -> [u64; 16] {
    std::array::from_fn(|n| {
        let mixed = (16 * seed + n as u64 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let word = (mixed ^ mixed >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        [0, u64::MAX, word, word ^ word >> 32][(word >> 62) as usize]
    })
}

fn bytes(seed: u64) -> [u8; 128] {
    bytemuck::cast(words(seed))
}

fn set_of(members: impl Iterator<Item = bool>) -> u64 {
    members.enumerate().map(|(n, is_member)| u64::from(is_member) << n).sum()
}

fn assert_lanes<T: PartialEq + std::fmt::Debug>(vector: impl AsRef<[T]>, lane: impl Fn(usize) -> T) {
    assert_eq!(vector.as_ref(), (0..vector.as_ref().len()).map(lane).collect::<Vec<_>>());
}

fn check_words<V: Words>(seed: u64) {
    let (all, places) = (words(seed), seed as usize % 64);
    let (x, y) = all.split_at(8);
    let (a, b) = (V::load(x), V::load(y));
    assert_lanes(a & b, |n| x[n] & y[n]);
    assert_lanes(a | b, |n| x[n] | y[n]);
    assert_lanes(a ^ b, |n| x[n] ^ y[n]);
    assert_lanes(a + b, |n| x[n].wrapping_add(y[n]));
    assert_lanes(a - b, |n| x[n].wrapping_sub(y[n]));
    assert_lanes(a << places, |n| x[n] << places);
    assert_lanes(a >> places, |n| x[n] >> places);
    assert_lanes(a.mul_halves(b), |n| (x[n] & 0xFFFF_FFFF) * (y[n] & 0xFFFF_FFFF));
    assert_lanes(a.without(b), |n| x[n] & !y[n]);
    assert_lanes(a.blend(b, V::splat(seed)), |n| x[n] & !seed | y[n] & seed);
    assert_eq!(a.zeros(), set_of(x[..V::LANES].iter().map(|&word| word == 0)));
    let holes = a & V::splat(u64::MAX << places | 0xFFFF >> (seed % 17));
    check_parts(holes, b, u16::wrapping_neg);
    check_parts(holes, b, u32::wrapping_neg);
    let mut one_bit = V::splat(0);
    assert!(one_bit.is_zero());
    one_bit.as_mut()[seed as usize / 64 % V::LANES] = 1 << places;
    assert!(!one_bit.is_zero());
    let mut stored = [7; 9];
    a.store(&mut stored);
    assert_lanes(stored, |n| if n < V::LANES { x[n] } else { 7 });
}

fn check_parts<V: Words, T: bytemuck::Pod + PartialEq + std::fmt::Debug>(a: V, b: V, negate: fn(T) -> T) {
    let parts = |vector: V| bytemuck::cast_slice::<u64, T>(vector.as_ref()).to_vec();
    let (bits, x, y, ones, zero) = (8 * size_of::<T>(), parts(a), parts(b), parts(V::splat(u64::MAX))[0], T::zeroed());
    assert_lanes(parts(a.zero_parts(bits)), |n| if x[n] == zero { ones } else { zero });
    assert_lanes(parts(a.negate_parts(bits)), |n| negate(x[n]));
    assert_lanes(parts(a.blend_bytes(b, a.zero_parts(bits))), |n| if x[n] == zero { y[n] } else { x[n] });
    assert_eq!(a.zero_parts_mask(bits), set_of(x.iter().map(|&part| part == zero)));
}

fn check_bytes<V: Bytes>(seed: u64) {
    let (x, y) = (bytes(seed), bytes(seed + 1000));
    let (a, b, place) = (V::load(&x), V::load(&y), seed as usize % 8);
    assert_lanes(a & b, |n| x[n] & y[n]);
    assert_lanes(a | b, |n| x[n] | y[n]);
    assert_lanes(a ^ V::splat(seed as u8), |n| x[n] ^ seed as u8);
    assert_lanes(a + b, |n| x[n].wrapping_add(y[n]));
    assert_lanes(a - b, |n| x[n].wrapping_sub(y[n]));
    assert_lanes(a.min(b), |n| x[n].min(y[n]));
    assert_lanes(a.equals(b), |n| if x[n] == y[n] { 0xFF } else { 0 });
    assert_eq!(a.bits(place), set_of(x[..V::LANES].iter().map(|byte| byte >> place & 1 == 1)));
    let entry = |n: usize, length: u8| if x[n] < length { y[usize::from(x[n])] } else { 0 };
    assert_lanes(a.look_up::<16>(y.first_chunk().unwrap()), |n| entry(n, 16));
    assert_lanes(a.look_up::<64>(y.first_chunk().unwrap()), |n| entry(n, 64));
    for (member, vector) in V::load_triples(&x).into_iter().enumerate() {
        assert_lanes(vector, |n| x[3 * n + member]);
    }
}

fn check_table<T: Table>(seed: u64) {
    let [x, y]: [[u8; 64]; 2] = bytemuck::cast(bytes(seed).map(|byte| byte % 64));
    let (a, b, places) = (T::load(&x), T::load(&y), words(seed + 1000)[0]);
    let table = |byte: &dyn Fn(usize) -> u8| T::load(&std::array::from_fn(byte));
    assert!(a.after(b).equals(table(&|n| x[usize::from(y[n])])));
    assert!(a.blend(b, places).equals(table(&|n| if places >> n & 1 == 1 { y[n] } else { x[n] })));
    assert!(T::splat(x[0]).equals(table(&|_| x[0])));
    assert!(!a.equals(table(&|n| x[n] ^ u8::from(n as u64 == seed % 64))));
}

#[test]
fn every_level_agrees_with_scalars() {
    struct Check(u64);

    impl Kernel for Check {
        type Output = ();

        fn run<I: Isa>(self) {
            check_words::<I::Words>(self.0);
            check_bytes::<I::Bytes>(self.0);
            check_table::<I::Table>(self.0);
        }
    }

    Simd::available().for_each(|simd| (0..512).for_each(|seed| simd.dispatch(Check(seed))));
}

#[test]
fn a_vector_level_is_found_where_one_must_be() {
    let names: Vec<_> = Simd::available().map(Simd::name).collect();
    assert_eq!(names[0], "portable");
    assert_eq!(names.contains(&"neon"), cfg!(target_arch = "aarch64"));
}

#[test]
fn positions_are_those_of_the_byte() {
    for seed in 0..256 {
        let block = *bytes(seed).first_chunk().unwrap();
        let byte = block[seed as usize % 64];
        assert_eq!(positions_of(byte, &block), set_of(block.iter().map(|&other| other == byte)));
    }
}
