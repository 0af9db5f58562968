//! Builds the bounding volume hierarchy in which kernels find the bodies near a particle.

use glam::Vec3;

use super::records::BodyUpload;
use crate::program::abi::{BodyTreeNode, NO_BODY, Record};

/// Writes the tree of one or more `leaves` at `offset`, and returns the offset after it.
pub fn write_tree(leaves: &mut [BodyTreeNode], offset: u32, upload: &mut BodyUpload<'_>) -> u32 {
    let (min, max) =
        leaves.iter().fold((Vec3::MAX, Vec3::MIN), |(min, max), leaf| (min.min(leaf.min), max.max(leaf.max)));
    let children = offset + BodyTreeNode::VECTOR_COUNT;
    let (end, body) = if let [leaf] = leaves {
        (children, leaf.body)
    } else {
        let (axis, median) = ((max - min).max_position(), leaves.len() / 2);
        let twice_center = |leaf: &BodyTreeNode| leaf.min[axis] + leaf.max[axis];
        leaves.select_nth_unstable_by(median, |a, b| twice_center(a).total_cmp(&twice_center(b)));
        let (left, right) = leaves.split_at_mut(median);
        (write_tree(right, write_tree(left, children, upload), upload), NO_BODY)
    };
    upload.write(offset, BodyTreeNode { min, end, max, body }.as_vectors());
    end
}
