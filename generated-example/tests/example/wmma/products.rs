//! Each kernel of `kernels.mlir`, run in every lane, gives what plain loops give.

use super::Setup;
use super::cpu::Program;
use super::numbers::Float;

/// Elements in each buffer: more than any kernel uses, so that a stray store shows.
const LENGTH: usize = 8192;
/// What D holds where nothing was stored.
const UNTOUCHED: f32 = 0.125;

/// The function from a row and a column to what a kernel stores there.
type Matrix<'a> = &'a dyn Fn(usize, usize) -> f32;
/// Given A, B and C, fills D.
type Expected = fn(&[f32], &[f32], &[f32], &mut [f32]);

const KERNELS: [(&str, Expected); 10] = [
    ("plain", |a, b, c, d| store(d, 0, 16, &|i, j| product(a, b, i, j) + c[i * 16 + j])),
    ("tiled", |a, b, c, d| {
        for (i, j) in (0..32).flat_map(|i| (0..64).map(move |j| (i, j))) {
            let sum: f32 = (0..48).map(|k| a[i * 48 + k] * b[k * 64 + j]).sum();
            d[i * 64 + j] = sum + c[i * 64 + j];
        }
    }),
    ("offsets", |a, b, c, d| {
        let (a, b, c) = (&a[600 + 2 * 30 + 3..], &b[3..], &c[(3 + 1) * 50 + 2 + 3..]);
        store(d, 21, 37, &|i, j| sum(|k| a[i * 60 + k] * b[k * 19 + j]) + c[i * 21 + j]);
    }),
    ("repeated", |a, b, c, d| store(d, 0, 16, &|i, j| sum(|k| a[i] * b[k + j]) + c[j])),
    ("transposed", |a, b, c, d| {
        let first = |i, j| sum(|k| a[18 + k * 18 + i] * b[k * 16 + j]) + c[j * 17 + i];
        store(d, 0, 16, &first);
        store(d, 258, 19, &|j, i| sum(|k| a[i * 16 + k] * b[33 + j * 20 + k]) + first(i, j));
    }),
    ("shared", |a, b, c, d| store(d, 0, 16, &|j, i| product(a, b, i, j) + c[i * 16 + j])),
    ("elementwise", |a, b, c, d| {
        let kinds: [fn(f32, f32) -> f32; 7] = [
            |x, y| x + y,
            |x, y| x - y,
            |x, y| x * y,
            |x, _| x / 4.0,
            |x, y| if y.is_nan() { y } else { x.max(y) },
            |x, y| if y.is_nan() { y } else { x.min(y) },
            |x, _| -x,
        ];
        let left = |i: usize, j: usize| sum(|k| -a[i * 16 + k] * (b[k * 16 + j] + 2.0)) + 4.0;
        for (tile, kind) in kinds.into_iter().enumerate() {
            store(d, tile * 256, 16, &|i, j| kind(left(i, j), c[i * 16 + j]));
        }
    }),
    ("extended", |a, b, c, d| store(d, 0, 16, &|i, j| 2.0 * product(a, b, i, j) + c[i * 16 + j])),
    ("branches", |a, b, c, d| {
        store(d, 0, 16, &|i, j| c[256 + i * 16 + j] - 2.0 * product(a, b, i, j));
        store(d, 3 * 256, 16, &|i, j| c[i * 16 + j]);
    }),
    ("backwards", |_, _, c, d| d[..256].copy_from_slice(&c[..256])),
];

fn sum(term: impl Fn(usize) -> f32) -> f32 {
    (0..16).map(term).sum()
}

fn product(a: &[f32], b: &[f32], row: usize, column: usize) -> f32 {
    sum(|k| a[row * 16 + k] * b[k * 16 + column])
}

fn store(d: &mut [f32], start: usize, lead: usize, matrix: Matrix) {
    for (i, j) in (0..16).flat_map(|i| (0..16).map(move |j| (i, j))) {
        d[start + i * lead + j] = matrix(i, j);
    }
}

/// Whole numbers from -4 to 4, with no symmetry or period.
fn data(mut state: u32) -> Vec<f32> {
    let next = || {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        f32::from(state.to_be_bytes()[0] % 9) - 4.0
    };
    std::iter::repeat_with(next).take(LENGTH).collect()
}

#[test]
#[expect(clippy::float_cmp, reason = "every result is exact")]
fn every_kernel_computes_what_plain_loops_do() {
    assert_eq!(include_str!("kernels.mlir").matches("gpu.func").count(), KERNELS.len());
    let [a, b, mut c] = [1, 2, 3].map(data);
    // `maxf` and `minf` must pass this on.
    c[37] = f32::NAN;
    let same = |x: f32, y: f32| x == y || (x.is_nan() && y.is_nan());
    let mut wrong = Vec::new();
    for setup in Setup::all() {
        let program = Program::compile(setup);
        for (kernel, fill) in KERNELS {
            let mut expected = vec![UNTOUCHED; LENGTH];
            let [c_type, d_type] = match kernel {
                "extended" => [Float::F16, Float::F32],
                _ => [setup.accumulator; 2],
            };
            let mut buffers = [
                Float::F16.encode(&a),
                Float::F16.encode(&b),
                c_type.encode(&c),
                d_type.encode(&expected),
                vec![u32::MAX; LENGTH],
                vec![u32::MAX; LENGTH],
            ];
            program.launch(kernel, &mut buffers);

            fill(&a, &b, &c, &mut expected);
            let found = d_type.decode(&buffers[3]);
            if let Some(at) = (0..LENGTH).find(|&at| !same(found[at], expected[at])) {
                let (found, expected) = (found[at], expected[at]);
                wrong.push(format!("{kernel}, {setup:?}: D[{at}] is {found}, not {expected}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{} runs are wrong:\n{}", wrong.len(), wrong.join("\n"));
}
