//! The network file: a magic number, the version, the width, a CRC-32 of the rest, and the weights, all little-endian.

use super::layout::{
    BUCKETS, CONTACTS, FEATURES, MAX_WIDTH, RELATION_INPUTS, RELATION_ROWS, RELATION_WIDTH, WIDTH_STEP, Weights,
    bridge_width, contact_width,
};
use super::relations::VERSION_2_INPUTS;

const MAGIC: &[u8; 8] = b"LOSSNNUE";
/// The first version has no relation layer.
const FIRST_VERSION: u32 = 1;
/// The last version without contacts.
const VERSION_3: u32 = 3;
/// The last version without a bridge.
const VERSION_4: u32 = 4;
pub(super) const VERSION: u32 = 5;
/// The relation layer of version 2 is narrower, has fewer inputs, and gives no gain.
const VERSION_2_WIDTH: usize = 16;
const HEADER_BYTES: usize = MAGIC.len() + 3 * 4;

/// Why some bytes are not a usable network.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum NetworkError {
    #[error("not a Lossage network")]
    Foreign,
    #[error("a network of format version {0}, and this release reads up to version {VERSION}")]
    UnknownVersion(u32),
    #[error("the network has {found} bytes where {expected} are expected")]
    WrongSize { found: usize, expected: usize },
    #[error("the network is damaged")]
    Damaged,
}

pub(super) const fn size(width: usize, version: u32) -> usize {
    let relations = match version {
        FIRST_VERSION => 0,
        2 => 2 * (VERSION_2_INPUTS + 1 + BUCKETS) * VERSION_2_WIDTH,
        _ => 2 * RELATION_ROWS * RELATION_WIDTH,
    };
    let rows = 2 * width * (FEATURES + 1 + 2 * BUCKETS);
    HEADER_BYTES + rows + 4 * BUCKETS + relations + contact_bytes(width, version) + bridge_bytes(width, version)
}

const fn contact_bytes(width: usize, version: u32) -> usize {
    if version <= VERSION_3 { 0 } else { CONTACTS * contact_width(width) }
}

const fn bridge_bytes(width: usize, version: u32) -> usize {
    if version <= VERSION_4 { 0 } else { 2 * bridge_width(width) * RELATION_WIDTH }
}

/// The weights and their checksum.
pub(super) fn read(bytes: &[u8]) -> Result<(Weights, u32), NetworkError> {
    let rest = bytes.strip_prefix(MAGIC).ok_or(NetworkError::Foreign)?;
    let (fields, body) = rest.split_at_checked(HEADER_BYTES - MAGIC.len()).ok_or(NetworkError::Damaged)?;
    let [version, width, checksum] = std::array::from_fn(|field| u32::from_le_bytes(fields.as_chunks().0[field]));
    let width = width as usize;
    if !(FIRST_VERSION..=VERSION).contains(&version) {
        return Err(NetworkError::UnknownVersion(version));
    }
    if !(1..=MAX_WIDTH).contains(&width) || !width.is_multiple_of(WIDTH_STEP) {
        return Err(NetworkError::Damaged);
    }
    let expected = size(width, version);
    if bytes.len() != expected {
        return Err(NetworkError::WrongSize { found: bytes.len(), expected });
    }
    if crc32fast::hash(body) != checksum {
        return Err(NetworkError::Damaged);
    }
    let (hidden, rest) = body.split_at(2 * width * (FEATURES + 1));
    let (output, rest) = rest.split_at(2 * width * 2 * BUCKETS);
    let (biases, rest) = rest.split_at(4 * BUCKETS);
    let (rest, bridge) = rest.split_at(rest.len() - bridge_bytes(width, version));
    let (relations, contacts) = rest.split_at(rest.len() - contact_bytes(width, version));
    let [contacts, bridge] = [contacts, bridge].map(|bytes| bytemuck::cast_slice(bytes).to_vec());
    let numbers = |bytes: &[u8]| bytes.as_chunks().0.iter().copied().map(i16::from_le_bytes).collect();
    let output_biases = std::array::from_fn(|bucket| i32::from_le_bytes(biases.as_chunks().0[bucket]));
    let relations: Vec<i16> = numbers(relations);
    let relations = if version == 2 { relations_of_version_2(&relations) } else { relations };
    let [hidden, output] = [hidden, output].map(numbers);
    Ok((Weights { hidden, output, output_biases, relations, contacts, bridge }, checksum))
}

/// The same layer in today's shape, with weights of zero for all that it lacks.
fn relations_of_version_2(weights: &[i16]) -> Vec<i16> {
    let mut rows = vec![0; RELATION_ROWS * RELATION_WIDTH];
    let (inputs, added) = (VERSION_2_INPUTS / 2, (RELATION_INPUTS - VERSION_2_INPUTS) / 2);
    for (number, row) in weights.chunks(VERSION_2_WIDTH).enumerate() {
        let place = number + number / inputs * added;
        rows[place * RELATION_WIDTH..][..VERSION_2_WIDTH].copy_from_slice(row);
    }
    rows
}

impl Weights {
    /// The width of the hidden layer.
    pub fn width(&self) -> usize {
        self.hidden.len() / (FEATURES + 1)
    }

    /// Reads the contents of a network file.
    ///
    /// # Errors
    /// As for [`Network::from_bytes`](super::Network::from_bytes).
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        read(bytes).map(|(weights, _)| weights)
    }

    /// The contents of a network file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let weights = self.hidden.iter().chain(&self.output).flat_map(|weight| weight.to_le_bytes());
        let biases = self.output_biases.iter().flat_map(|bias| bias.to_le_bytes());
        let relations = self.relations.iter().flat_map(|weight| weight.to_le_bytes());
        let bytes = self.contacts.iter().chain(&self.bridge).map(|weight| weight.cast_unsigned());
        let body: Vec<u8> = weights.chain(biases).chain(relations).chain(bytes).collect();
        let version = match (self.relations.is_empty(), self.contacts.is_empty(), self.bridge.is_empty()) {
            (true, ..) => FIRST_VERSION,
            (false, true, _) => VERSION_3,
            (false, false, true) => VERSION_4,
            (false, false, false) => VERSION,
        };
        let fields = [version, self.width() as u32, crc32fast::hash(&body)].map(u32::to_le_bytes);
        [MAGIC, fields.as_flattened(), &body].concat()
    }
}
