//! A range asymmetric numeral system (rANS) coder for bytes, with one static frequency table per context.
//!
//! A stream is the tables, the 32-bit initial state, and then 16-bit renormalization words. A table is its
//! length minus 1, then that many frequencies: one byte below 128, and otherwise two, high byte first.

const PROBABILITY_BITS: u32 = 12;
/// The sum of the frequencies in a table.
const TOTAL_FREQUENCY: u32 = 1 << PROBABILITY_BITS;
const MIN_STATE: u32 = 1 << 16;

/// The slots `start..start + frequency` of a table, which belong to one symbol.
#[derive(Clone, Copy, Default)]
struct Interval {
    start: u16,
    frequency: u16,
}

/// Removes and returns the first `N` bytes of `input`.
pub fn take_bytes<const N: usize>(input: &mut &[u8]) -> Option<[u8; N]> {
    let (bytes, rest) = input.split_first_chunk()?;
    *input = rest;
    Some(*bytes)
}

/// Scales `counts` to a sum of `TOTAL_FREQUENCY`. Every symbol that occurs keeps a frequency of at least 1.
fn normalize_counts(counts: &[u64; 256]) -> [u32; 256] {
    let total = counts.iter().sum::<u64>().max(1);
    let mut frequencies = counts.map(|count| {
        (((count * u64::from(TOTAL_FREQUENCY) + total / 2) / total) as u32).max(u32::from(count > 0))
    });
    loop {
        let sum: u32 = frequencies.iter().sum();
        let largest = frequencies.iter_mut().rev().max().expect("the array is not empty");
        if sum <= TOTAL_FREQUENCY {
            *largest += TOTAL_FREQUENCY - sum;
            return frequencies;
        }
        *largest -= 1;
    }
}

/// Appends the table for `counts` to `output`, and returns its intervals.
fn write_table(counts: &[u64; 256], output: &mut Vec<u8>) -> [Interval; 256] {
    let frequencies = normalize_counts(counts).map(|frequency| frequency as u16);
    let last_symbol = frequencies.iter().rposition(|&frequency| frequency > 0).unwrap_or(0);
    output.push(last_symbol as u8);
    for &frequency in &frequencies[..=last_symbol] {
        output.extend((frequency >= 128).then_some(128 | (frequency >> 8) as u8));
        output.push(frequency as u8);
    }
    let mut end = 0;
    frequencies.map(|frequency| {
        end += frequency;
        Interval { start: end - frequency, frequency }
    })
}

/// Appends the stream for `symbols` to `output`. Each is a context below `context_count`, and a byte.
pub fn encode_symbols(symbols: &[(u8, u8)], context_count: u8, output: &mut Vec<u8>) {
    let mut counts = vec![[0; 256]; context_count.into()];
    for &(context, symbol) in symbols {
        counts[usize::from(context)][usize::from(symbol)] += 1;
    }
    let tables: Vec<_> = counts.iter().map(|counts| write_table(counts, output)).collect();

    // The decoder returns symbols in the reverse of the order in which they were encoded.
    let (mut state, mut words) = (MIN_STATE, Vec::new());
    for &(context, symbol) in symbols.iter().rev() {
        let interval = tables[usize::from(context)][usize::from(symbol)];
        let frequency = u32::from(interval.frequency);
        if state >> (32 - PROBABILITY_BITS) >= frequency {
            words.push(state as u16);
            state >>= 16;
        }
        state = ((state / frequency) << PROBABILITY_BITS) + state % frequency + u32::from(interval.start);
    }
    output.extend(state.to_le_bytes());
    output.extend(words.into_iter().rev().flat_map(u16::to_le_bytes));
}

struct DecodingTable {
    intervals: [Interval; 256],
    symbol_by_slot: [u8; TOTAL_FREQUENCY as usize],
}

impl DecodingTable {
    /// Returns `None` if `input` ends early, or if the frequencies do not sum to `TOTAL_FREQUENCY`.
    fn read(input: &mut &[u8]) -> Option<Self> {
        let mut table = Self { intervals: [Interval::default(); _], symbol_by_slot: [0; _] };
        let ([last_symbol], mut start) = (take_bytes(input)?, 0);
        for symbol in 0..=last_symbol {
            let frequency = match take_bytes(input)? {
                [low @ ..128] => low.into(),
                [high] => u16::from_be_bytes([high & 127, take_bytes::<1>(input)?[0]]),
            };
            table.symbol_by_slot.get_mut(start.into()..(start + frequency).into())?.fill(symbol);
            table.intervals[usize::from(symbol)] = Interval { start, frequency };
            start += frequency;
        }
        (u32::from(start) == TOTAL_FREQUENCY).then_some(table)
    }
}

/// Decodes a stream. A corrupt one yields arbitrary symbols, and then fails in [`finish`](Self::finish).
pub struct Decoder<'a> {
    tables: Vec<DecodingTable>,
    state: u32,
    input: &'a [u8],
    is_truncated: bool,
}

impl<'a> Decoder<'a> {
    pub fn new(mut input: &'a [u8], context_count: u8) -> Option<Self> {
        let tables = (0..context_count).map(|_| DecodingTable::read(&mut input)).collect::<Option<_>>()?;
        let state = u32::from_le_bytes(take_bytes(&mut input)?);
        Some(Self { tables, state, input, is_truncated: false })
    }

    #[inline]
    pub fn decode_symbol(&mut self, context: u8) -> u8 {
        let (table, slot) = (&self.tables[usize::from(context)], self.state % TOTAL_FREQUENCY);
        let symbol = table.symbol_by_slot[slot as usize];
        let Interval { start, frequency } = table.intervals[usize::from(symbol)];
        self.state = u32::from(frequency) * (self.state >> PROBABILITY_BITS) + (slot - u32::from(start));
        if self.state < MIN_STATE {
            let word = take_bytes(&mut self.input);
            self.is_truncated |= word.is_none();
            self.state = self.state << 16 | u32::from(u16::from_le_bytes(word.unwrap_or_default()));
        }
        symbol
    }

    /// Returns the input that follows the stream, or `None` if the stream does not end here.
    pub fn finish(self) -> Option<&'a [u8]> {
        (self.state == MIN_STATE && !self.is_truncated).then_some(self.input)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stream_length_is_within_one_percent_of_the_entropy() {
        // Context 0 has 4 equally likely symbols (2 bits), context 1 has 256 (8 bits), and context 2 has 1.
        let mut random = fastrand::Rng::with_seed(1);
        let symbols: Vec<_> =
            (0..40_000).flat_map(|_| [(0, random.u8(..4)), (1, random.u8(..)), (2, 200)]).collect();
        let mut stream = Vec::new();
        encode_symbols(&symbols, 4, &mut stream);
        let entropy_bytes = 40_000 * (2 + 8) / 8;
        assert!((entropy_bytes..entropy_bytes * 101 / 100 + 500).contains(&stream.len()), "{}", stream.len());

        let mut decoder = Decoder::new(&stream, 4).unwrap();
        assert!(symbols.iter().all(|&(context, symbol)| decoder.decode_symbol(context) == symbol));
        assert_eq!(decoder.finish(), Some(&[][..]));
    }

    #[test]
    fn rare_symbols_keep_a_nonzero_frequency() {
        let mut counts = [1; 256];
        counts[7] = 1 << 40;
        let frequencies = normalize_counts(&counts);
        assert_eq!((frequencies[7], frequencies[8]), (TOTAL_FREQUENCY - 255, 1));
    }
}
