//! Floats in memory. Test data is small enough that every sum is exact in `f16`.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Float {
    F16,
    F32,
}

/// The exponent biases of the two formats differ by this factor, 2^112.
const REBIAS: f32 = f32::from_bits((127 + 112) << 23);

impl Float {
    pub fn name(self) -> &'static str {
        if self == Self::F16 { "f16" } else { "f32" }
    }

    /// `values`, packed into 32-bit words.
    pub fn encode(self, values: &[f32]) -> Vec<u32> {
        match self {
            Self::F16 => {
                values.chunks(2).map(|pair| to_half(pair[0]) | to_half(pair[1]) << 16).collect()
            }
            Self::F32 => values.iter().map(|value| value.to_bits()).collect(),
        }
    }

    pub fn decode(self, words: &[u32]) -> Vec<f32> {
        match self {
            Self::F16 => {
                words.iter().flat_map(|word| [word & 0xffff, word >> 16]).map(from_half).collect()
            }
            Self::F32 => words.iter().copied().map(f32::from_bits).collect(),
        }
    }
}

fn to_half(value: f32) -> u32 {
    if value.is_nan() {
        return 0x7e00;
    }
    (value.to_bits() >> 16 & 0x8000) | (value.abs() / REBIAS).to_bits() >> 13
}

fn from_half(bits: u32) -> f32 {
    if bits & 0x7c00 == 0x7c00 {
        return f32::NAN;
    }
    f32::from_bits((bits & 0x8000) << 16 | (bits & 0x7fff) << 13) * REBIAS
}
