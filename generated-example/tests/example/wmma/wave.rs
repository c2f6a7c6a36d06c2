//! A wavefront of gfx11, with a thread for each lane. It shares no code with the pass.

use std::cell::OnceCell;
use std::sync::{Arc, Barrier, Mutex};
use std::{slice, thread};

use super::numbers::Float;

struct Wave {
    barrier: Barrier,
    /// Each lane's A and B operands, during an instruction.
    operands: Mutex<Vec<[Vec<f32>; 2]>>,
}

thread_local!(static LANE: OnceCell<(usize, Arc<Wave>)> = const { OnceCell::new() });

/// Runs `kernel` in every lane at once.
pub fn launch(lanes: usize, kernel: impl Fn() + Sync) {
    let operands = Mutex::new(vec![Default::default(); lanes]);
    let wave = Arc::new(Wave { barrier: Barrier::new(lanes), operands });
    thread::scope(|scope| {
        for lane in 0..lanes {
            let (wave, kernel) = (wave.clone(), &kernel);
            scope.spawn(move || {
                LANE.with(|cell| assert!(cell.set((lane, wave)).is_ok()));
                kernel();
            });
        }
    });
}

fn this_lane() -> (usize, Arc<Wave>) {
    LANE.with(|cell| cell.get().unwrap().clone())
}

pub extern "C" fn lane_id() -> usize {
    this_lane().0
}

pub extern "C" fn barrier() {
    this_lane().1.barrier.wait();
}

/// `v_wmma_f16_16x16x16_f16` or `v_wmma_f32_16x16x16_f16`, which leaves D in place of C.
///
/// # Safety
///
/// `a` and `b` point to 8 registers each, and `c` to `256 / lanes`.
pub unsafe extern "C" fn wmma(a: *const u32, b: *const u32, c: *mut u32, bits: u32, opselect: u32) {
    let (lane, wave) = this_lane();
    let lanes = wave.operands.lock().unwrap().len();
    // SAFETY: the caller vouches for the sizes.
    let (inputs, c) = unsafe {
        (
            [a, b].map(|operand| slice::from_raw_parts(operand, 8)),
            slice::from_raw_parts_mut(c, 256 / lanes),
        )
    };
    wave.operands.lock().unwrap()[lane] = inputs.map(|registers| Float::F16.decode(registers));
    wave.barrier.wait();

    // Every group of 16 lanes must hold all of A and B, so each lane reads its own group's copy.
    let group = wave.operands.lock().unwrap()[lane / 16 * 16..][..16].to_vec();
    for (index, register) in c.iter_mut().enumerate() {
        let (row, column) = (index * (lanes / 16) + lane / 16, lane % 16);
        let product: f32 = (0..16).map(|k| group[row][0][k] * group[column][1][k]).sum();
        *register = if bits == 32 {
            (f32::from_bits(*register) + product).to_bits()
        } else {
            // Code that reads the unused half gets a NaN.
            let (half, mut halves) = (opselect as usize, [f32::NAN; 2]);
            halves[half] = Float::F16.decode(&[*register])[half] + product;
            Float::F16.encode(&halves)[0]
        };
    }
    wave.barrier.wait();
}
