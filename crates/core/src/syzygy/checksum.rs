//! The checksum that ends a file: the 128-bit `CityHash` 1.0.3 of the 256-bit CRC variant of all that comes before.

use super::cursor::array_at;

pub(super) const CHECKSUM_BYTES: usize = 16;
/// Longer files are hashed in several pieces, which is not done here.
pub(super) const MAX_CHECKED_BYTES: u64 = 1 << 24;

const MULTIPLIER: u64 = 0xc3a5_c85c_97cb_3127;
const PAIR_MULTIPLIER: u64 = 0x9ddf_ea08_eb38_2d69;
const ROTATIONS: [u32; LANES] = [41, 27, 41, 33, 25];
const LANES: usize = 5;
const STEP_BYTES: usize = 8 * LANES;
const ROUND_BYTES: usize = 6 * STEP_BYTES;

pub(super) fn checksum(contents: &[u8]) -> [u8; CHECKSUM_BYTES] {
    let digest = if contents.len() < ROUND_BYTES {
        let mut padded = [0; ROUND_BYTES];
        padded[..contents.len()].copy_from_slice(contents);
        wide_hash(&padded, !(contents.len() as u32))
    } else {
        wide_hash(contents, 0)
    };
    cityhash_rs::cityhash_103_128(digest.map(u64::to_le_bytes).as_flattened()).rotate_left(64).to_le_bytes()
}

/// No crate has this variant in portable code. It takes at least one round of bytes.
fn wide_hash(bytes: &[u8], seed: u32) -> [u64; 4] {
    let word = |offset| array_at(bytes, offset).map_or(0, u64::from_le_bytes);
    let length = bytes.len() as u64;
    let second = word(96).wrapping_add(MULTIPLIER);
    let start = [mix_pair(second, length), word(120).wrapping_mul(MULTIPLIER).wrapping_add(length)];
    let mut lanes =
        [word(56).wrapping_add(MULTIPLIER), second, start[0], start[1], sum([word(184), seed.into()]), sum(start)];
    let mut crcs = [seed, 0, 0, 0, 0];

    let whole_rounds = bytes.len() - bytes.len() % ROUND_BYTES;
    for offset in (0..bytes.len()).step_by(STEP_BYTES) {
        let is_light = offset < whole_rounds && offset.is_multiple_of(2 * STEP_BYTES);
        // A last step that is short overlaps the one before.
        let offset = offset.min(bytes.len() - STEP_BYTES);
        lanes.rotate_left(1);
        for (place, (lane, crc)) in lanes.iter_mut().zip(&mut crcs).enumerate() {
            let turned = lane.rotate_right(ROTATIONS[place] ^ u32::from(is_light));
            *lane = turned.wrapping_mul(if is_light { 1 } else { MULTIPLIER }).wrapping_add(word(offset + 8 * place));
            *crc = !crc32c::crc32c_append(!*crc, &lane.to_le_bytes());
        }
    }
    finish(start, lanes, crcs.map(u64::from))
}

fn finish(start: [u64; 2], lanes: [u64; LANES + 1], crcs: [u64; LANES]) -> [u64; 4] {
    let (low_crcs, high_crcs) = (crcs[1] << 32 | crcs[2], crcs[3] << 32 | crcs[4]);
    let first = mix_pair(lanes[0], high_crcs);
    let second = sum([lanes[1], low_crcs]);
    let third = sum([mix_pair(lanes[2], crcs[0]), crcs[3]]);
    let fourth = mix_pair(lanes[3], sum([lanes[4], start[0]]));
    let (fifth, sixth) = (sum([high_crcs, lanes[4]]), sum([crcs[3], mix_pair(low_crcs, lanes[5])]));
    let outer = sum([mix_pair(first, fourth), fifth]);
    let middle = sum([mix_pair(second, third), first]);
    let inner = sum([mix_pair(fifth, sixth), third]);

    let stir = |value: u64| fold(value.wrapping_mul(MULTIPLIER)).wrapping_mul(MULTIPLIER);
    let once = sum([stir(sum([first, inner])), second]);
    let twice = sum([stir(once), third]);
    let parts = [sum([outer, middle, inner, low_crcs]), sum([start[1], once]), twice, stir(sum([twice, outer]))];
    let mut total = 0;
    parts.map(|part| {
        total = sum([total, part]);
        total
    })
}

fn mix_pair(one: u64, other: u64) -> u64 {
    let round = |left: u64, right: u64| fold((left ^ right).wrapping_mul(PAIR_MULTIPLIER));
    round(other, round(one, other)).wrapping_mul(PAIR_MULTIPLIER)
}

fn fold(value: u64) -> u64 {
    value ^ value >> 47
}

fn sum<const N: usize>(terms: [u64; N]) -> u64 {
    terms.into_iter().fold(0, u64::wrapping_add)
}
