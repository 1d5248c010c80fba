//! Worked values, which every back end must give.

use super::{Floats, Vector, on_every_back_end, vectorized};
use crate::pixel::testing::test;

const ALL: u32 = u32::MAX;

#[test]
fn floats() {
    fn check<V: Vector>() {
        let value = V::Floats::new([f32::NAN, -1.5, 2.25, f32::INFINITY]).within(V::floats(0.0), V::floats(7.5));
        assert_eq!(value.to_array(), [0.0, 0.0, 2.25, 7.5]);
        assert_eq!((value.truncate().to_array(), value.ceil().to_array()), ([0, 0, 2, 7], [0.0, 0.0, 3.0, 8.0]));
        assert_eq!(V::Floats::new([-4.0, 0.0, 2.25, -0.25]).abs().sqrt().to_array(), [2.0, 0.0, 1.5, 0.5]);
        let two = V::floats(2.0);
        assert_eq!(((value + two) * two - value / two).to_array(), [4.0, 4.0, 7.375, 15.25]);
        assert_eq!(V::Floats::new([-0.5, -1.5, 1e15, -1e15]).ceil().to_array(), [0.0, -1.0, 1e15, -1e15]);
        assert_eq!(V::Floats::new([-0.5, 1.5, 1e15, -1e15]).floor().to_array(), [-1.0, 1.0, 1e15, -1e15]);
    }
    on_every_back_end(|| vectorized!(check()));
}

#[test]
fn whole_numbers_and_masks() {
    fn check<V: Vector>() {
        let (value, three) = (V::new([0, 3, 6, ALL]), V::splat(3));
        assert_eq!((value * three + three - V::ramp(1, 1)).split(), [2, 10, 18, ALL - 3]);
        assert_eq!((((value << 4 | three) >> 1) ^ (value & three)).to_array(), [1, 26, 51, 0x7fff_fffa]);
        assert_eq!([value.min(three), value.max(three)].map(V::to_array), [[0, 3, 3, 3], [3, 3, 6, ALL]]);
        assert_eq!([value.max_signed(three), value.without(three)].map(V::to_array), [[3, 3, 6, 3], [0, 0, 4, !3]]);
        assert_eq!([value.equals(three), value.exceeds(three)].map(V::to_array), [[0, ALL, 0, 0], [0, 0, ALL, 0]]);
        assert_eq!(value.top_bit().choose(three, value).pick::<3, 2, 2, 0>().to_array(), [3, 6, 6, 0]);
        assert_eq!(value.unzip(V::ramp(10, 1)).map(V::to_array), [[0, 6, 10, 12], [3, ALL, 11, 13]]);
        assert!(V::constant(0).is_zero() && !V::new([0, 0, 256, 0]).is_zero());
        assert!(value.has_top_bit() && !(value >> 1).has_top_bit());
    }
    on_every_back_end(|| vectorized!(check()));
}

#[test]
fn pairs_and_bytes() {
    fn check<V: Vector>() {
        let (a, b) = (V::pairs(0xffff, 0x0102), V::pairs(3, 0x0100));
        let pairs = [a.add_pairs(b), a.mul_pairs(b), a.shr_pairs(8), a.min_pairs(b), a.max_pairs(b), a.high_halves(b)];
        let expected = [0x0202_0002, 0x0200_fffd, 0x0001_00ff, 0x0100_ffff, 0x0102_0003, 0x0100_0102];
        assert_eq!(pairs.map(V::to_array), expected.map(|lane| [lane; 4]));
        assert_eq!(b.sub_pairs(a).to_array(), [0xfffe_0004; 4]);
        assert_eq!(a.dot(b).to_array(), [0x0102 * 0x0100 - 3; 4]);
        assert_eq!(b.narrow(V::pairs(7, 255)).to_array(), [0xff03_ff03, 0xff03_ff03, 0xff07_ff07, 0xff07_ff07]);

        let bytes = V::ramp(0x1312_1110, 0x0404_0404);
        assert_eq!(bytes.add_bytes(V::splat(0x01ff)).to_array()[0], 0x1312_12ff);
        assert_eq!(bytes.sub_bytes(V::splat(0x11)).to_array()[0], 0x1312_11ff);
        assert_eq!(bytes.max_bytes(V::splat(0x8000_00ff)).to_array()[0], 0x8012_11ff);
        assert_eq!(bytes.swizzle(V::new([0x0f00_0501, 0x1080_ff7f, 0, 0])).to_array()[..2], [0x1f10_1511, 0]);
        assert_eq!(bytes.zip_low(a).to_array(), [0xff11_ff10, 0x0113_0212, 0xff15_ff14, 0x0117_0216]);
        assert_eq!(bytes.zip_high(a).to_array(), [0xff19_ff18, 0x011b_021a, 0xff1d_ff1c, 0x011f_021e]);
    }
    on_every_back_end(|| vectorized!(check()));
}

#[test]
fn each_lane_gathers_from_its_own_base() {
    fn check<V: Vector>() {
        let (near, far) = ([10, 11, 12], vec![20, 21]);
        let bases = V::bases(&[near.as_ptr(), far.as_ptr(), near.as_ptr(), far.as_ptr()], V::new([4, 0, 0, 4]));
        // SAFETY: each offset lies within its array.
        assert_eq!(unsafe { V::new([4, 0, 4, 0]).gather(bases) }.to_array(), [12, 20, 11, 21]);
    }
    on_every_back_end(|| vectorized!(check()));
}
