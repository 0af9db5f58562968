//! A triangle model, and its baked forms for shapes and for the mesh renderer.

use std::sync::Arc;

use bytemuck::cast;
use glam::{Vec2, Vec3, Vec4};

use super::distance::DistanceField;
use super::packing::{pack_grid_header, pack_words};
use super::texture;
use crate::document::{AssetError, Limit};
use crate::program::DataBlock;
use crate::program::abi::{MeshHeader, MeshTriangle, ModelHeader, ModelVertex, Record};

/// Selects TGA, the only supported format without a signature, for an image whose format is not detected.
const FALLBACK_IMAGE_NAME: &str = "image.tga";
const MAX_TRIANGLES: usize = 500_000;
/// Many primitives of a glTF file can share one large vertex array.
const MAX_VERTICES: usize = 20_000_000;
const MAX_IMAGES: usize = 64;
const MAX_COORDINATE: f32 = 1e9;

/// Checks the size limits. Parsers call it before they allocate the geometry.
pub fn check_model_size(triangle_count: usize, vertex_count: usize) -> Result<(), AssetError> {
    Limit::Triangles.check(triangle_count, MAX_TRIANGLES)?;
    Ok(Limit::Vertices.check(vertex_count, MAX_VERTICES)?)
}

#[derive(Clone, Copy)]
pub struct Vertex {
    pub position: Vec3,
    /// Zero if the file has no normals.
    pub normal: Vec3,
    /// The origin is the top left corner.
    pub uv: Vec2,
    pub color: Vec4,
}

#[derive(Default)]
pub struct Model {
    /// The vertices of each triangle, and its index into `images`.
    triangles: Vec<([Vertex; 3], Option<usize>)>,
    images: Vec<Vec<[u32; 4]>>,
}

/// A model in the layout that the mesh renderer reads.
#[derive(Clone)]
pub struct RenderMesh {
    /// The centre and the largest extent, then three vectors per vertex, then the images.
    pub vertices: DataBlock,
    pub indices: Arc<[u32]>,
}

fn compute_area_vector([a, b, c]: &[Vertex; 3]) -> Vec3 {
    (b.position - a.position).cross(c.position - a.position)
}

impl Vertex {
    fn pack_color(self) -> u32 {
        u32::from_le_bytes((self.color * 255.0).round().to_array().map(|channel| channel as u8))
    }
}

impl Model {
    /// Appends the images to `block`, and returns the offset of each.
    fn append_images(&self, block: &mut Vec<[u32; 4]>) -> Vec<u32> {
        let append = |image: &Vec<_>| {
            block.extend(image);
            (block.len() - image.len()) as u32
        };
        self.images.iter().map(append).collect()
    }

    pub fn bake_render_mesh(&self) -> RenderMesh {
        let mut vertices = indexmap::IndexSet::new();
        let mut indices = Vec::new();
        let (mut min, mut max) = (Vec3::MAX, Vec3::MIN);
        for (vertex, image) in
            self.triangles.iter().flat_map(|(corners, image)| corners.map(|vertex| (vertex, *image)))
        {
            (min, max) = (min.min(vertex.position), max.max(vertex.position));
            let packed = ModelVertex {
                position: vertex.position,
                u: vertex.uv.x,
                normal: vertex.normal,
                v: vertex.uv.y,
                color: vertex.pack_color(),
                ..ModelVertex::default()
            };
            // Vertices are merged if their bits are equal.
            let bits: [u32; ModelVertex::WORD_COUNT as usize] = cast(packed);
            indices.push(vertices.insert_full((bits, image)).0 as u32);
        }
        let header = ModelHeader { center: (min + max) / 2.0, longest_side: (max - min).max_element() };
        let mut block = header.as_vectors().to_vec();
        let (first_vertex, vertex_length) = (block.len(), ModelVertex::VECTOR_COUNT as usize);
        block.resize(first_vertex + vertex_length * vertices.len(), [0; 4]);
        let images = self.append_images(&mut block);
        for (destination, (bits, image)) in block[first_vertex..].chunks_mut(vertex_length).zip(vertices) {
            let vertex = ModelVertex { image: image.map_or(0, |index| images[index]), ..cast(bits) };
            destination.copy_from_slice(vertex.as_vectors());
        }
        RenderMesh { vertices: block.into(), indices: indices.into() }
    }

    /// Decodes an image and returns its index. Returns `None` on failure, so that the model uses its base
    /// colours.
    pub fn add_image(&mut self, bytes: &[u8]) -> Option<usize> {
        if self.images.len() > MAX_IMAGES {
            return None;
        }
        self.images.push(texture::bake_kernel_image(
            texture::decode_image(bytes, FALLBACK_IMAGE_NAME.as_ref()).ok()?,
        ));
        Some(self.images.len() - 1)
    }

    pub fn add_triangle(
        &mut self,
        vertices: &[Vertex],
        corners: [u32; 3],
        image: Option<usize>,
    ) -> Result<(), AssetError> {
        let [Some(&a), Some(&b), Some(&c)] = corners.map(|corner| vertices.get(corner as usize)) else {
            return Err(AssetError::VertexIndexOutOfRange { indices: corners, vertex_count: vertices.len() });
        };
        if ![a, b, c].iter().all(|vertex| {
            vertex.position.abs().cmplt(Vec3::splat(MAX_COORDINATE)).all() && vertex.uv.is_finite()
        }) {
            return Err(AssetError::InvalidVertex { maximum: MAX_COORDINATE });
        }

        if let Some(face_normal) = compute_area_vector(&[a, b, c]).try_normalize() {
            self.triangles.push((
                [a, b, c].map(|vertex| Vertex { normal: vertex.normal.normalize_or(face_normal), ..vertex }),
                image,
            ));
        }
        Ok(())
    }

    pub fn validate(&self) -> Result<(), AssetError> {
        Limit::ModelImages.check(self.images.len(), MAX_IMAGES)?;
        if self.triangles.is_empty() { Err(AssetError::NoTriangles) } else { Ok(()) }
    }

    /// Returns the area distribution, the triangles and the distance field, in the layout that
    /// `mesh_shape.wgsl` reads.
    pub fn bake_shape(mut self) -> Vec<[u32; 4]> {
        let triangles = &self.triangles;
        let field = DistanceField::new(
            &triangles
                .iter()
                .map(|(corners, _)| corners.map(|vertex| vertex.position.into()))
                .collect::<Vec<_>>(),
        );
        let interior_points = &field.interior_points;
        // Kernels determine the interior from the winding order, so flip an inside-out mesh.
        let center = Vec3::from(field.origin) + field.resolution.as_vec3() * field.spacing / 2.0;
        let volume: f32 = triangles
            .iter()
            .map(|(corners, _)| compute_area_vector(corners).dot(corners[0].position - center))
            .sum();
        if volume < 0.0 && !interior_points.is_empty() {
            self.triangles.iter_mut().for_each(|(corners, _)| corners.swap(1, 2));
        }
        let triangles = &self.triangles;

        let areas = || triangles.iter().map(|(corners, _)| f64::from(compute_area_vector(corners).length()));
        let total_area: f64 = areas().sum();
        let area_cdf = areas().scan(0.0, |sum, area| {
            Some(((std::mem::replace(sum, *sum + area) / total_area) as f32).to_bits())
        });
        let mut block = vec![[0; 4]];
        block.extend(pack_words(&area_cdf.collect::<Vec<_>>()));

        let images = self.append_images(&mut block);
        let first_triangle = block.len() as u32;
        for (corners, image) in triangles {
            let [position_a, position_b, position_c] =
                corners.map(|vertex| vertex.position.extend(vertex.uv.x));
            let [normal_a, normal_b, normal_c] = corners.map(|vertex| vertex.normal.extend(vertex.uv.y));
            let (colors, image) =
                (corners.map(Vertex::pack_color).into(), image.map_or(0, |index| images[index]));
            let triangle = MeshTriangle {
                position_a,
                position_b,
                position_c,
                normal_a,
                normal_b,
                normal_c,
                colors,
                image,
            };
            block.extend(triangle.as_vectors());
        }

        block.extend(pack_words(interior_points.as_flattened()));
        block[0] = cast(MeshHeader {
            triangle_count: triangles.len() as u32,
            triangles: first_triangle,
            interior_point_count: interior_points.len() as u32,
            grid: block.len() as u32,
        });
        block.extend(pack_grid_header(field.resolution, field.origin.into(), Vec3::splat(field.spacing)));
        block.extend(field.points.into_iter().map(cast::<Vec4, [u32; 4]>));
        block.extend(pack_words(&field.cell_triangles));
        block
    }
}
