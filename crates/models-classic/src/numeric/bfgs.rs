//! Quasi-Newton minimisation: BFGS from the identity matrix (Nocedal and Wright 2006).
//!
//! The matrix is kept as the steps that made it, which are few where the variables are many.

use std::collections::VecDeque;

use super::vector::{add_scaled, dot, widest};

/// Steps remembered, which are all but in the longest searches.
const MEMORY: usize = 1_000;
/// The search ends once this many steps have together gained less than [`SETTLED`] of the value.
const PATIENCE: usize = 5;
const SETTLED: f64 = 1e-7;

/// A step, the change in gradient over it, and their inner product.
struct Curvature {
    step: Vec<f64>,
    change: Vec<f64>,
    product: f64,
}

/// The least point of a smooth convex function, which returns its value and writes its gradient.
pub(crate) fn minimise(
    mut point: Vec<f64>,
    most_steps: usize,
    mut function: impl FnMut(&[f64], &mut [f64]) -> f64,
) -> Vec<f64> {
    let mut gradient = vec![0.0; point.len()];
    let mut values = vec![function(&point, &mut gradient)];
    let mut memory = VecDeque::new();
    for taken in 0..most_steps {
        let (value, direction) = (values[taken], descent(&gradient, &memory));
        let slope = dot(&direction, &gradient);
        let is_settled =
            taken >= PATIENCE && values[taken - PATIENCE] - value <= SETTLED * value.abs().max(1.0);
        if is_settled || slope.is_nan() || slope >= 0.0 {
            break;
        }
        let mut next_gradient = vec![0.0; point.len()];
        // Armijo's rule: shorten the step until it gains a fair part of what its slope promises.
        let mut length = 1.0;
        let found = (0..60).find_map(|_| {
            let mut next = point.clone();
            add_scaled(&mut next, length, &direction);
            let (next_value, promised) = (function(&next, &mut next_gradient), length * slope);
            let floor_of_parabola = 0.5 * promised / (promised - (next_value - value));
            length *= floor_of_parabola.clamp(0.1, 0.5);
            (next_value <= value + 1e-4 * promised).then_some((next, next_value))
        });
        let Some((next, next_value)) = found else { break };
        let (step, change) = (difference(&next, &point), difference(&next_gradient, &gradient));
        let product = dot(&step, &change);
        if product > 0.0 {
            memory.truncate(MEMORY - 1);
            memory.push_front(Curvature { step, change, product });
        }
        (point, gradient) = (next, next_gradient);
        values.push(next_value);
    }
    point
}

fn difference(a: &[f64], b: &[f64]) -> Vec<f64> {
    a.iter().zip(b).map(|(a, b)| a - b).collect()
}

/// The two-loop recursion, over curvatures from the newest to the oldest.
fn descent(gradient: &[f64], memory: &VecDeque<Curvature>) -> Vec<f64> {
    let mut direction: Vec<f64> = gradient.iter().map(|slope| -slope).collect();
    let mut shares = Vec::with_capacity(memory.len());
    widest(
        #[inline(always)]
        || {
            for Curvature { step, change, product } in memory {
                let share = dot(step, &direction) / product;
                add_scaled(&mut direction, -share, change);
                shares.push(share);
            }
            for (Curvature { step, change, product }, share) in memory.iter().zip(shares).rev() {
                let correction = share - dot(change, &direction) / product;
                add_scaled(&mut direction, correction, step);
            }
        },
    );
    direction
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_floor_of_a_narrow_valley_is_found() {
        let least = minimise(vec![0.0, 0.0], 100, |at, gradient| {
            let (along, across) = (at[0] + at[1] - 3.0, at[0] - at[1] - 1.0);
            gradient.copy_from_slice(&[2.0 * along + 2e4 * across, 2.0 * along - 2e4 * across]);
            along * along + 1e4 * across * across
        });
        assert!((least[0] - 2.0).hypot(least[1] - 1.0) < 1e-6, "{least:?}");
    }
}
