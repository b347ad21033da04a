//! A compressed list of values. Blocks hold Huffman codes of symbols, and a symbol is a value or a pair of symbols.

use std::ops::Range;

use super::cursor::{Cursor, array_at, nth_u16};

const MAX_CODE_BITS: u8 = 32;
/// In place of a symbol's second half, this says that the first is a value.
const NO_SYMBOL: u16 = 0xfff;
/// Pairs nested deeper than this must contain themselves.
const MAX_NESTING: u32 = 512;
const SIGNPOST_BYTES: usize = 6;

/// The codes of one length. They are consecutive numbers, and stand for consecutive symbols.
struct CodeRange {
    bits: u8,
    lowest_code: u64,
    lowest_symbol: u16,
}

#[derive(Clone, Copy)]
struct Symbol {
    halves: [u16; 2],
    /// The number of values that it stands for.
    run: u16,
}

pub(super) struct Compressed {
    /// The shortest first. Read as binary fractions, longer codes are smaller.
    codes: Vec<CodeRange>,
    symbols: Vec<Symbol>,
    values: u64,
    /// The number of values from one signpost to the next.
    span: u64,
    block_bytes: u64,
    block_count: u64,
    /// Lengths beyond the last block, for a last signpost that lies past the end.
    spare_lengths: u64,
    /// For the middle of each span, its block and its place in that block.
    signposts: Range<usize>,
    /// For each block, the number of its values less one.
    lengths: Range<usize>,
    blocks: Range<usize>,
}

impl Compressed {
    /// Reads the code of a list of so many values. Its three arrays come later in the file.
    pub(super) fn read(cursor: &mut Cursor, values: u64) -> Option<Self> {
        let [block_exponent, span_exponent, spare_lengths] = cursor.array()?;
        let block_count = u32::from_le_bytes(cursor.array()?).into();
        Some(Self {
            codes: read_codes(cursor)?,
            symbols: read_symbols(cursor)?,
            values,
            span: 1_u32.checked_shl(span_exponent.into())?.into(),
            block_bytes: 1_u32.checked_shl(block_exponent.into())?.into(),
            block_count,
            spare_lengths: spare_lengths.into(),
            signposts: 0..0,
            lengths: 0..0,
            blocks: 0..0,
        })
    }

    /// Finds the arrays of all the lists in a file, which come sorted by kind.
    pub(super) fn locate(lists: &mut [&mut Self], cursor: &mut Cursor) -> Option<()> {
        for list in &mut *lists {
            list.signposts = cursor.skip(list.values.div_ceil(list.span), SIGNPOST_BYTES as u64)?;
        }
        for list in &mut *lists {
            list.lengths = cursor.skip(list.block_count + list.spare_lengths, 2)?;
        }
        for list in lists {
            cursor.align(64);
            list.blocks = cursor.skip(list.block_count, list.block_bytes)?;
        }
        Some(())
    }

    /// The value at `index`, unless the file is damaged.
    pub(super) fn get(&self, file: &[u8], index: u64) -> Option<u16> {
        let (block, mut place) = self.find_block(file, index)?;
        // The last code of a block is read together with a few bytes beyond it.
        let block = file.get(self.blocks.start + block * self.block_bytes as usize..)?;
        let mut bit = 0;
        let mut symbol = loop {
            let window = u64::from_be_bytes(array_at(block, bit / 8)?) << (bit % 8);
            let range = self.codes.iter().find(|range| window >> (64 - range.bits) >= range.lowest_code)?;
            let number = (window >> (64 - range.bits)) - range.lowest_code + u64::from(range.lowest_symbol);
            let symbol = self.symbols.get(number as usize)?;
            let Some(later) = place.checked_sub(symbol.run) else { break symbol };
            (place, bit) = (later, bit + usize::from(range.bits));
        };
        while symbol.run > 1 {
            let [first, second] = symbol.halves.map(|half| &self.symbols[usize::from(half)]);
            (symbol, place) = place.checked_sub(first.run).map_or((first, place), |later| (second, later));
        }
        Some(symbol.halves[0])
    }

    /// Walks from the nearest signpost to the block that holds `index`, and gives the place in that block too.
    fn find_block(&self, file: &[u8], index: u64) -> Option<(usize, u16)> {
        let (signposts, lengths) = (file.get(self.signposts.clone())?, file.get(self.lengths.clone())?);
        let length = |block| nth_u16(lengths, block).map(|last| i64::from(last) + 1);
        let signpost = usize::try_from(index / self.span).ok()?.checked_mul(SIGNPOST_BYTES)?;
        let mut block = u32::from_le_bytes(array_at(signposts, signpost)?) as usize;
        let middle = u16::from_le_bytes(array_at(signposts, signpost + 4)?);
        let mut place = i64::from(middle) + (index % self.span) as i64 - (self.span / 2) as i64;
        while place < 0 {
            block = block.checked_sub(1)?;
            place += length(block)?;
        }
        while place >= length(block)? {
            place -= length(block)?;
            block += 1;
        }
        ((block as u64) < self.block_count).then_some((block, place as u16))
    }
}

fn read_codes(cursor: &mut Cursor) -> Option<Vec<CodeRange>> {
    let [longest, shortest] = cursor.array()?;
    if shortest == 0 || shortest > longest || longest > MAX_CODE_BITS {
        return None;
    }
    let unplaced = |bits| Some(CodeRange { bits, lowest_code: 0, lowest_symbol: cursor.u16()? });
    let mut codes: Vec<CodeRange> = (shortest..=longest).map(unplaced).collect::<Option<_>>()?;
    for longer in (1..codes.len()).rev() {
        let count = codes[longer - 1].lowest_symbol.checked_sub(codes[longer].lowest_symbol)?;
        let next_free_code = codes[longer].lowest_code + u64::from(count);
        codes[longer - 1].lowest_code = next_free_code / 2;
    }
    Some(codes)
}

fn read_symbols(cursor: &mut Cursor) -> Option<Vec<Symbol>> {
    let count = cursor.u16()?;
    let unpack = |&[low, middle, high]: &[u8; 3]| Symbol {
        halves: [u16::from_le_bytes([low, middle]) & 0xfff, u16::from_le_bytes([middle, high]) >> 4],
        run: 0,
    };
    let mut symbols: Vec<Symbol> = cursor.slice(count.into(), 3)?.as_chunks().0.iter().map(unpack).collect();
    cursor.skip((count % 2).into(), 1)?;
    for symbol in 0..count {
        measure_run(&mut symbols, symbol, 0)?;
    }
    Some(symbols)
}

/// Also proves that the halves of a pair exist and are shorter than it, which decoding relies on.
fn measure_run(symbols: &mut [Symbol], symbol: u16, nesting: u32) -> Option<u16> {
    let run = match *symbols.get(usize::from(symbol)).filter(|_| nesting < MAX_NESTING)? {
        Symbol { run: run @ 1.., .. } => run,
        Symbol { halves: [_, NO_SYMBOL], .. } => 1,
        Symbol { halves: [first, second], .. } => {
            measure_run(symbols, first, nesting + 1)?.checked_add(measure_run(symbols, second, nesting + 1)?)?
        }
    };
    symbols[usize::from(symbol)].run = run;
    Some(run)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Twelve values in two blocks of two bytes. The codes are 00 for 7, 01 for 9, and 1 for the pair of them.
    fn file() -> Vec<u8> {
        let header = [1, 3, 1, 2, 0, 0, 0];
        let codes = [2, 1, 2, 0, 0, 0];
        let symbols = [3, 0, 7, 0xf0, 0xff, 9, 0xf0, 0xff, 0, 0x10, 0, 0];
        let signposts = [0, 0, 0, 0, 4, 0, 2, 0, 0, 0, 0, 0];
        let lengths = [6, 0, 4, 0, 0, 0];
        let mut file = [&header[..], &codes, &symbols, &signposts, &lengths].concat();
        file.resize(64, 0);
        file.extend([0b1001_0101, 0, 0b0111_0000, 0]);
        file.resize(80, 0);
        file
    }

    fn decode(file: &[u8]) -> Option<Vec<u16>> {
        let mut cursor = Cursor::new(file);
        let mut list = Compressed::read(&mut cursor, 12)?;
        Compressed::locate(&mut [&mut list], &mut cursor)?;
        (0..12).map(|index| list.get(file, index)).collect()
    }

    #[test]
    fn codes_pairs_and_signposts_lead_to_every_value() {
        assert_eq!(decode(&file()).unwrap(), [7, 9, 7, 7, 9, 9, 9, 9, 7, 9, 7, 9]);
    }

    #[test]
    fn no_wrong_byte_panics_and_a_pair_cannot_contain_itself() {
        let with_byte = |place: usize, byte| {
            let mut file = file();
            file[place] = byte;
            decode(&file)
        };
        let cases = (0..80).flat_map(|place| (0..=255).map(move |byte| (place, byte)));
        assert!(cases.filter(|&(place, byte)| with_byte(place, byte).is_none()).count() > 1000);
        assert_eq!(with_byte(21, 2), None);
    }
}
