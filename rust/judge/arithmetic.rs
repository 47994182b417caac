//! Functions in plain arithmetic, which unlike `ln` and `exp` vectorises and is the same on every platform.

/// Close to ln(x) for x ≥ 1, from the bits of x.
#[inline(always)]
pub fn log(x: f32) -> f32 {
    let bits = x.to_bits();
    let fraction = f32::from_bits(bits & 0x007f_ffff | 0x3f80_0000) - 1.0;
    (((bits >> 23) as i32 - 127) as f32 + fraction * (1.346 - 0.346 * fraction)) * std::f32::consts::LN_2
}

/// Close to e to the x, for x from -20 to 20.
#[inline(always)]
pub fn exp(x: f32) -> f32 {
    let small = x.clamp(-20.0, 20.0) / 64.0;
    let mut power = 1.0 + small * (1.0 + small * (0.5 + small * (1.0 / 6.0 + small / 24.0)));
    for _ in 0..6 {
        power *= power;
    }
    power
}

#[inline(always)]
pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + exp(-logit))
}
