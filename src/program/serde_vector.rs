//! Serializes a vector as a list of numbers, and a list of points as a list of such lists.

use bytemuck::Pod;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serializer};

pub fn serialize<T: Pod, S: Serializer>(vector: &T, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(bytemuck::cast_slice::<T, f32>(std::slice::from_ref(vector)))
}

pub fn deserialize<'de, T: Pod, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    bytemuck::try_pod_read_unaligned(bytemuck::cast_slice(&Vec::<f32>::deserialize(deserializer)?))
        .map_err(D::Error::custom)
}

pub mod points {
    use std::sync::Arc;

    use glam::Vec3;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(points: &[Vec3], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(points.iter().map(Vec3::to_array))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Arc<[Vec3]>, D::Error> {
        Ok(Vec::<[f32; 3]>::deserialize(deserializer)?.into_iter().map(Into::into).collect())
    }
}
