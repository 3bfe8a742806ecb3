//! The exact determinant that counts a graph's spanning trees.
//!
//! It is at most the product of the degrees. If that is small, fraction-free elimination stays within machine words.
//! Otherwise it is found modulo as many primes as the bound needs, in parallel and on vectors, and put together by
//! the Chinese remainder theorem, so that no big number enters the cubic part.

use num_bigint::BigUint;
use num_traits::Num;
use rayon::prelude::*;

use crate::Limit;
use crate::limit::Budget;
use crate::simd::Simd;

/// Every prime used lies between this power of two and the next.
const PRIME_BITS: u32 = 30;
/// A budget with room for fewer matrices is refused, since it would leave threads idle.
const LEAST_AT_ONCE: u64 = 4;

/// A graph's Laplacian matrix, without the row and column of a root that every node can reach.
pub(super) struct Laplacian {
    pub size: usize,
    /// The edges, each from a row to another row or to the root.
    pub edges: Vec<(usize, Option<usize>)>,
}

impl Laplacian {
    fn dense<T: Clone + Default>(&self, add: impl Fn(&mut T, i8)) -> Vec<T> {
        let mut matrix = vec![T::default(); self.size * self.size];
        for &(row, column) in &self.edges {
            add(&mut matrix[row * self.size + row], 1);
            column.into_iter().for_each(|column| add(&mut matrix[row * self.size + column], -1));
        }
        matrix
    }

    fn exactly<T: Num + Copy + Default + From<i8>>(&self) -> T {
        fraction_free(&mut self.dense(|cell: &mut T, change| *cell = *cell + change.into()), self.size)
    }

    /// More bits than any minor has.
    fn bits(&self) -> u32 {
        let rows = self.edges.chunk_by(|a, b| a.0 == b.0);
        rows.map(|row| (row.len() as f64).log2()).sum::<f64>() as u32 + 2
    }
}

pub(super) fn determinant(laplacian: &Laplacian, budget: &Budget) -> Result<BigUint, Limit> {
    let bits = laplacian.bits();
    match bits.max(laplacian.size as u32) {
        ..26 => return Ok((laplacian.exactly::<f64>() as u64).into()),
        26..63 => return Ok(laplacian.exactly::<i128>().unsigned_abs().into()),
        _ => {}
    }
    let matrix_bytes = 4 * (laplacian.size as u64).pow(2);
    budget.check_memory(LEAST_AT_ONCE * matrix_bytes)?;
    let primes: Vec<u32> = primes().take(bits.div_ceil(PRIME_BITS) as usize).collect();
    let (mut value, mut modulus, simd) = (BigUint::ZERO, BigUint::from(1u8), Simd::current());
    let at_once = (1..=primes.len()).take_while(|&n| budget.check_memory(n as u64 * matrix_bytes).is_ok()).count();
    for primes in primes.chunks(at_once) {
        let mut residues: Vec<(u32, u32)> = primes.iter().map(|&prime| (prime, 0)).collect();
        residues
            .par_iter_mut()
            .try_for_each(|(prime, residue)| modular(laplacian, *prime, simd, budget).map(|found| *residue = found))?;
        for (prime, residue) in residues {
            let reduce = |number: &BigUint| (number % prime).iter_u32_digits().next().unwrap_or(0);
            let step = multiply(residue + prime - reduce(&value), inverse(reduce(&modulus), prime), prime);
            value += &modulus * step;
            modulus *= prime;
        }
    }
    Ok(value)
}

/// Bareiss's elimination. Each pivot counts forests, of which there is at least one, so no rows are swapped.
/// `T` must hold twice the product of any two minors exactly. Every division is exact too, so `f64` will do, and is
/// the quickest at it.
pub(super) fn fraction_free<T: Num + Copy>(matrix: &mut [T], size: usize) -> T {
    let mut last_pivot = T::one();
    for step in 0..size {
        let (pivot_row, below) = matrix[step * size..].split_at_mut(size);
        for row in below.chunks_exact_mut(size) {
            for column in step + 1..size {
                row[column] = (row[column] * pivot_row[step] - row[step] * pivot_row[column]) / last_pivot;
            }
        }
        last_pivot = pivot_row[step];
    }
    last_pivot
}

fn modular(laplacian: &Laplacian, prime: u32, simd: Simd, budget: &Budget) -> Result<u32, Limit> {
    let mut matrix = laplacian.dense(|cell: &mut u32, change| {
        *cell = (*cell + prime).wrapping_add_signed(change.into()) % prime;
    });
    let (size, mut product) = (laplacian.size, 1);
    for step in 0..size {
        budget.check_time()?;
        let (pivot_row, below) = matrix[step * size..].split_at_mut(size);
        if pivot_row[step] == 0 {
            let Some(other) = below.chunks_exact_mut(size).find(|row| row[step] != 0) else { return Ok(0) };
            pivot_row.swap_with_slice(other);
            product = prime - product;
        }
        product = multiply(product, pivot_row[step], prime);
        let scale = prime - inverse(pivot_row[step], prime);
        simd.run(
            #[inline(always)]
            || {
                for row in below.chunks_exact_mut(size).filter(|row| row[step] != 0) {
                    let factor = multiply(row[step], scale, prime);
                    add_multiple(&mut row[step + 1..], &pivot_row[step + 1..], factor, prime);
                }
            },
        );
    }
    Ok(product)
}

/// Shoup's multiplication: one division for the whole row estimates every quotient to within one.
#[inline(always)]
fn add_multiple(row: &mut [u32], pivot_row: &[u32], factor: u32, prime: u32) {
    let ratio = ((u64::from(factor) << 32) / u64::from(prime)) as u32;
    let reduce = |below_twice: u32| below_twice.min(below_twice.wrapping_sub(prime));
    for (cell, &above) in row.iter_mut().zip(pivot_row) {
        let quotient = ((u64::from(ratio) * u64::from(above)) >> 32) as u32;
        *cell =
            reduce(cell.wrapping_add(reduce(factor.wrapping_mul(above).wrapping_sub(quotient.wrapping_mul(prime)))));
    }
}

#[inline]
fn multiply(a: u32, b: u32, prime: u32) -> u32 {
    (u64::from(a) * u64::from(b) % u64::from(prime)) as u32
}

fn inverse(value: u32, prime: u32) -> u32 {
    let identity = num_integer::Integer::extended_gcd(&i64::from(value), &i64::from(prime));
    identity.x.rem_euclid(prime.into()) as u32
}

fn primes() -> impl Iterator<Item = u32> {
    let is_prime = |number: &u32| (3..=number.isqrt()).step_by(2).all(|divisor| !number.is_multiple_of(divisor));
    ((1 << PRIME_BITS) + 1..1 << (PRIME_BITS + 1)).step_by(2).filter(is_prime)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::Limits;

    proptest! {
        #![proptest_config(crate::testing::seeded(200))]

        /// Small primes divide some pivots, which makes the elimination swap rows.
        #[test]
        fn both_eliminations_agree(size in 1..30usize, targets in prop::collection::vec(0..30usize, 60)) {
            let mut edges = Vec::new();
            for row in 0..size {
                edges.push((row, row.checked_sub(1)));
                let others = targets[2 * row..][..2].iter().filter(|&&target| target < size && target != row);
                edges.extend(others.map(|&target| (row, Some(target))));
            }
            let laplacian = Laplacian { size, edges };
            let exact = laplacian.exactly::<i128>().unsigned_abs();
            prop_assert!(exact >> laplacian.bits() == 0);
            for (simd, prime) in Simd::available().flat_map(|simd| [3, 7, (1 << 31) - 1].map(|prime| (simd, prime))) {
                let residue = modular(&laplacian, prime, simd, &Limits::default().start());
                prop_assert_eq!(residue, Ok((exact % u128::from(prime)) as u32));
            }
        }
    }
}
