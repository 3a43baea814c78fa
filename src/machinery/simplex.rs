//! The one linear program behind pagodas.
//!
//! It is written out here, with basic arithmetic only, because seeded runs depend on the weights
//! it returns: they must not change with the platform or with a dependency's version.

use super::cpu::Cpu;

const EPSILON: f64 = 1e-7;

/// Looks for `w` in `[-1, 1]` with `w · column <= 0` for every column and `w · target > 0`, which
/// shows that no sum of columns with non-negative factors is `target`.
///
/// These are the dual values of the simplex method when it minimizes the absolute misses. They are
/// approximate: callers verify what they take from them. `target` must not be negative.
pub(super) fn separate(columns: &[Vec<(usize, f64)>], target: &[f64]) -> Option<Vec<f64>> {
    let rows = target.len();
    // After the columns come a miss for each row, and the target. The opposite misses are the
    // negatives of these, so they need no room of their own.
    let (misses, last) = (columns.len(), columns.len() + rows);
    let stride = last + 1;
    let mut tableau = vec![0.0; rows * stride];
    let mut costs = vec![0.0; stride];
    for (index, column) in columns.iter().enumerate() {
        for &(row, value) in column {
            tableau[row * stride + index] = value;
            costs[index] -= value;
        }
    }
    for (row, cells) in tableau.chunks_mut(stride).enumerate() {
        cells[misses + row] = 1.0;
        // Unequal nudges keep the many ties from making the method cycle.
        cells[last] = target[row] + 1e-6 * (1.0 + (row * 37 % 101) as f64 / 101.0);
    }
    Cpu::detect().run(
        #[inline(always)]
        |_| {
            for _ in 0..8 * rows {
                if !pivot(&mut tableau, &mut costs, misses) {
                    break;
                }
            }
        },
    );
    let duals: Vec<f64> = costs[misses..last].iter().map(|cost| 1.0 - cost).collect();
    let gap: f64 = duals.iter().zip(target).map(|(dual, value)| dual * value).sum();
    (gap > 1e-3).then_some(duals)
}

/// Brings in the column that gains most. False when none gains.
#[inline(always)]
fn pivot(tableau: &mut [f64], costs: &mut [f64], misses: usize) -> bool {
    let (stride, last) = (costs.len(), costs.len() - 1);
    let (mut entering, mut sign, mut gain) = (0, 0.0, -EPSILON);
    for (index, &cost) in costs[..last].iter().enumerate() {
        if cost < gain {
            (entering, sign, gain) = (index, 1.0, cost);
        } else if index >= misses && 2.0 - cost < gain {
            (entering, sign, gain) = (index, -1.0, 2.0 - cost);
        }
    }
    let (mut leaving, mut room) = (None, f64::INFINITY);
    for (row, cells) in tableau.chunks_exact(stride).enumerate() {
        let rate = sign * cells[entering];
        if rate > EPSILON && cells[last] < room * rate {
            (leaving, room) = (Some(row), cells[last] / rate);
        }
    }
    let Some(leaving) = leaving else { return false };
    let (before, rest) = tableau.split_at_mut(leaving * stride);
    let (chosen, after) = rest.split_at_mut(stride);
    let scale = sign / chosen[entering];
    for cell in chosen.iter_mut() {
        *cell *= scale;
    }
    for cells in before.chunks_exact_mut(stride).chain(after.chunks_exact_mut(stride)) {
        let factor = sign * cells[entering];
        if factor.abs() > EPSILON * EPSILON {
            subtract(cells, chosen, factor);
        }
    }
    subtract(costs, chosen, gain);
    true
}

#[inline(always)]
fn subtract(cells: &mut [f64], other: &[f64], factor: f64) {
    for (cell, value) in cells.iter_mut().zip(other) {
        *cell -= factor * value;
    }
}
