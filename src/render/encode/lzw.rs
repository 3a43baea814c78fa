//! GIF's LZW compression, for frames that are nearly all one index.
//!
//! The `gif` crate's own takes a dictionary step for every pixel, which was half the time of a
//! whole `evolve`. This one crosses a run of the common index in one step.

const MOST_CODES: usize = 4096;
const SLOTS: usize = 4 * MOST_CODES;

/// The code size and then the codes, as `gif` takes a frame that is compressed already.
pub fn compress(mut indices: &[u8], colors: usize, common: u8) -> Vec<u8> {
    let depth = colors.next_power_of_two().ilog2().max(2);
    let clear = 1 << depth;
    let mut out = Codes { bytes: vec![depth as u8], pending: 0, bits: 0 };
    let mut next = clear + 2;
    out.push(clear, next);
    while !indices.is_empty() {
        // Each slot holds a prefix, an index and their code. `runs` has the codes of 1, 2, .. commons.
        let (mut slots, mut runs) = (vec![0_u32; SLOTS], vec![usize::from(common)]);
        while !indices.is_empty() && next < MOST_CODES {
            let run = run_length(&indices[..indices.len().min(runs.len())], common);
            let (mut code, mut length) =
                if run > 0 { (runs[run - 1], run) } else { (indices[0].into(), 1) };
            while let Some(&index) = indices.get(length) {
                let key = (code as u32) << 8 | u32::from(index);
                let mut slot = (key.wrapping_mul(0x9e37_79b1) >> 16) as usize % SLOTS;
                while slots[slot] != 0 && slots[slot] >> 12 != key {
                    slot = (slot + 1) % SLOTS;
                }
                if slots[slot] == 0 {
                    slots[slot] = key << 12 | next as u32;
                    if length == run && index == common {
                        runs.push(next);
                    }
                    break;
                }
                (code, length) = (slots[slot] as usize % MOST_CODES, length + 1);
            }
            out.push(code, next);
            (indices, next) = (&indices[length..], next + 1);
        }
        if !indices.is_empty() {
            out.push(clear, next);
            next = clear + 2;
        }
    }
    out.push(clear + 1, next);
    if out.bits > 0 {
        out.bytes.push(out.pending as u8);
    }
    out.bytes
}

fn run_length(indices: &[u8], index: u8) -> usize {
    let whole =
        16 * indices.as_chunks().0.iter().take_while(|&&chunk| chunk == [index; 16]).count();
    whole + indices[whole..].iter().take_while(|&&other| other == index).count()
}

struct Codes {
    bytes: Vec<u8>,
    pending: usize,
    bits: u32,
}

impl Codes {
    /// A code is as wide as the last one before `next`, the first that is still unused.
    fn push(&mut self, code: usize, next: usize) {
        self.pending |= code << self.bits;
        self.bits += (next - 1).ilog2() + 1;
        while self.bits >= 8 {
            self.bytes.push(self.pending as u8);
            (self.pending, self.bits) = (self.pending >> 8, self.bits - 8);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::Dice;

    #[test]
    fn another_decoder_reads_what_was_compressed() {
        let mut dice = Dice::new(1);
        for case in 0..600 {
            let colors = [2, 4, 5, 128, 256][case % 5];
            let (common, length) =
                (dice.below(colors) as u8, 1 + dice.below([20, 700, 60_000][case % 3]));
            let mut indices = Vec::new();
            while indices.len() < length {
                indices.extend(vec![common; dice.below([1, 4, 900, 9][case % 4])]);
                indices.push(dice.below(colors) as u8);
            }
            indices.truncate(length);
            let bytes = compress(&indices, colors, common);
            let mut decoder = weezl::decode::Decoder::new(weezl::BitOrder::Lsb, bytes[0]);
            assert!(decoder.decode(&bytes[1..]).unwrap() == indices, "case {case}");
        }
    }
}
