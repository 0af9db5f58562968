//! Splits a gradient into separate color and alpha keys, and merges them again.

use glam::Vec4;

pub type GradientKey = (f32, [f32; 4]);

pub fn sample_gradient(keys: &[GradientKey], time: f32) -> [f32; 4] {
    let first = keys.first().map_or(Vec4::ZERO, |key| key.1.into());
    let blend = |color: Vec4, pair: &[GradientKey]| {
        let fraction = (time - pair[0].0) / (pair[1].0 - pair[0].0).max(1e-9);
        color.lerp(pair[1].1.into(), fraction.clamp(0.0, 1.0))
    };
    ((keys.windows(2).fold(first, blend) * 1e4).round() / 1e4).into()
}

#[derive(Clone, PartialEq)]
pub struct GradientTracks {
    pub colors: Vec<GradientKey>,
    pub alphas: Vec<GradientKey>,
}

impl GradientTracks {
    /// Each track keeps the end keys, and the keys at which its channels deviate from linear interpolation.
    pub fn from_gradient(gradient: &[GradientKey]) -> Self {
        let mut keys = gradient.to_vec();
        keys.sort_by(|a, b| a.0.total_cmp(&b.0));
        let extract_track = |channel_mask: Vec4| {
            let is_needed = |&index: &usize| match (index.checked_sub(1), keys.get(index + 1)) {
                (Some(before), Some(&after)) => {
                    let (actual, interpolated) = (
                        Vec4::from(keys[index].1),
                        Vec4::from(sample_gradient(&[keys[before], after], keys[index].0)),
                    );
                    ((actual - interpolated) * channel_mask).abs().max_element() > 3e-4
                }
                _ => true,
            };
            (0..keys.len()).filter(is_needed).map(|index| keys[index]).collect()
        };
        Self { colors: extract_track(Vec4::ONE - Vec4::W), alphas: extract_track(Vec4::W) }
    }

    pub fn to_gradient(&self) -> Vec<GradientKey> {
        let mut times: Vec<_> = self.colors.iter().chain(&self.alphas).map(|key| key.0).collect();
        times.sort_by(f32::total_cmp);
        times.dedup();
        let mut merged = Vec::new();
        for time in times {
            // Two keys at the same time form a discontinuity.
            let [colors, alphas] = [&self.colors, &self.alphas].map(|track| {
                let values: Vec<_> = track.iter().filter(|key| key.0 == time).map(|key| key.1).collect();
                if values.is_empty() { vec![sample_gradient(track, time)] } else { values }
            });
            for index in 0..colors.len().max(alphas.len()) {
                let [color, alpha] =
                    [&colors, &alphas].map(|values| Vec4::from(values[index.min(values.len() - 1)]));
                merged.push((time, color.with_w(alpha.w).into()));
            }
        }
        merged
    }
}
