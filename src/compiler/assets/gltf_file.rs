//! Parses glTF files. Every mesh of the scene is transformed by its node hierarchy, in the rest pose.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use glam::{Mat4, Vec3, Vec4};
use gltf::accessor::{DataType, Dimensions};
use gltf::buffer::{Data, Source};
use gltf::mesh::Mode;
use gltf::{Accessor, Semantic};

use super::fingerprint::FileFingerprints;
use super::mesh::{Model, Vertex, check_model_size};
use crate::document::{AssetError, resolve_path};

struct Reader<'a> {
    directory: &'a Path,
    dependencies: &'a mut FileFingerprints,
    buffers: Vec<Vec<u8>>,
    images: HashMap<usize, Option<usize>>,
    model: Model,
}

pub fn parse_gltf(
    bytes: &[u8],
    directory: &Path,
    dependencies: &mut FileFingerprints,
) -> Result<Model, AssetError> {
    // The gltf crate subtracts the header size from the declared GLB length without checking for underflow.
    if bytes.starts_with(b"glTF")
        && bytes.get(8..12).is_none_or(|length| length[1..] == [0; 3] && length[0] < 12)
    {
        return Err(AssetError::InvalidGlbHeader);
    }
    let gltf::Gltf { document, mut blob } = gltf::Gltf::from_slice(bytes)
        .map_err(|error| AssetError::Decode { format: "glTF", message: error.to_string() })?;
    let mut reader = Reader {
        directory,
        dependencies,
        buffers: Vec::new(),
        images: HashMap::new(),
        model: Model::default(),
    };
    for buffer in document.buffers() {
        let bytes = match buffer.source() {
            Source::Bin => blob.take().ok_or(AssetError::MissingBinaryChunk { buffer: buffer.index() })?,
            Source::Uri(uri) => reader.load_uri(uri)?,
        };
        reader.buffers.push(bytes);
    }

    let roots: Vec<_> = match document.default_scene().or(document.scenes().next()) {
        Some(scene) => scene.nodes().collect(),
        None => {
            let children: HashSet<_> =
                document.nodes().flat_map(|node| node.children()).map(|child| child.index()).collect();
            document.nodes().filter(|node| !children.contains(&node.index())).collect()
        }
    };
    let mut pending: Vec<_> = roots.into_iter().map(|node| (node, Mat4::IDENTITY)).collect();
    let (mut visited, mut instances, mut triangles, mut vertices) =
        (HashSet::new(), Vec::new(), 0usize, 0usize);
    while let Some((node, parent)) = pending.pop() {
        if !visited.insert(node.index()) {
            continue;
        }
        let transform = parent * Mat4::from_cols_array_2d(&node.transform().matrix());
        for primitive in node.mesh().iter().flat_map(gltf::Mesh::primitives) {
            let vertex_count = primitive.get(&Semantic::Positions).map_or(0, |positions| positions.count());
            let index_count = primitive.indices().map_or(vertex_count, |indices| indices.count());
            let indices_per_triangle =
                if matches!(primitive.mode(), Mode::TriangleStrip | Mode::TriangleFan) { 1 } else { 3 };
            (triangles, vertices) = (
                triangles.saturating_add((index_count / indices_per_triangle).max(1)),
                vertices.saturating_add(vertex_count),
            );
            check_model_size(triangles, vertices)?;
            // The specification ignores the node transform of a skinned mesh.
            instances.push((primitive, if node.skin().is_some() { Mat4::IDENTITY } else { transform }));
        }
        pending.extend(node.children().map(|child| (child, transform)));
    }
    instances.iter().try_for_each(|(primitive, transform)| reader.add_primitive(primitive, *transform))?;
    Ok(reader.model)
}

impl Reader<'_> {
    fn load_uri(&mut self, uri: &str) -> Result<Vec<u8>, AssetError> {
        if uri.starts_with("data:") {
            return Data::from_source(Source::Uri(uri), None)
                .map(|data| data.0)
                .map_err(|error| AssetError::Decode { format: "data URI", message: error.to_string() });
        }
        let name = String::from_utf8_lossy(&urlencoding::decode_binary(uri.as_bytes())).into_owned();
        self.dependencies
            .read(&resolve_path(self.directory, &name))
            .map_err(|cause| AssetError::Dependency { name, cause: cause.into() })
    }

    fn get_view_bytes(&self, view: &gltf::buffer::View<'_>) -> Option<&[u8]> {
        self.buffers.get(view.buffer().index())?.get(view.offset()..)?.get(..view.length())
    }

    fn load_image(&mut self, image: gltf::Image<'_>) -> Option<usize> {
        if let Some(&cached) = self.images.get(&image.index()) {
            return cached;
        }
        let bytes = match image.source() {
            gltf::image::Source::View { view, .. } => self.get_view_bytes(&view).map(<[u8]>::to_vec),
            gltf::image::Source::Uri { uri, .. } => self.load_uri(uri).ok(),
        };
        let index = bytes.and_then(|bytes| self.model.add_image(&bytes));
        self.images.insert(image.index(), index);
        index
    }

    /// Validates the type and the byte range of `accessor`, which the gltf crate does not.
    fn check_accessor(
        &self,
        accessor: Option<Accessor<'_>>,
        dimensions: &[Dimensions],
        types: &[DataType],
    ) -> Result<(), AssetError> {
        let Some(accessor) = accessor else { return Ok(()) };
        let fits_in_view = |view: gltf::buffer::View<'_>, offset: usize, count: usize, size: usize| {
            let stride = view.stride().unwrap_or(size);
            let span = count.checked_sub(1).and_then(|last_index| {
                last_index.checked_mul(stride)?.checked_add(offset)?.checked_add(size)
            });
            stride >= size
                && span.zip(self.get_view_bytes(&view)).is_some_and(|(span, bytes)| span <= bytes.len())
        };
        // A sparse accessor overrides elements of its buffer view or, without a view, of an array of zeros.
        let is_in_bounds = accessor.view().map_or(accessor.sparse().is_some(), |view| {
            fits_in_view(view, accessor.offset(), accessor.count(), accessor.size())
        }) && accessor.sparse().is_none_or(|sparse| {
            let (indices, values) = (sparse.indices(), sparse.values());
            sparse.count() <= accessor.count()
                && fits_in_view(indices.view(), indices.offset(), sparse.count(), indices.index_type().size())
                && fits_in_view(values.view(), values.offset(), sparse.count(), accessor.size())
        });
        let is_valid = is_in_bounds
            && dimensions.contains(&accessor.dimensions())
            && types.contains(&accessor.data_type());
        is_valid.then_some(()).ok_or(AssetError::InvalidAccessor { accessor: accessor.index() })
    }

    fn add_primitive(&mut self, primitive: &gltf::Primitive<'_>, transform: Mat4) -> Result<(), AssetError> {
        use DataType::{F32, U8, U16, U32};
        let material = primitive.material().pbr_metallic_roughness();
        let uv_set = material.base_color_texture().map_or(0, |texture| texture.tex_coord());
        self.check_accessor(primitive.get(&Semantic::Positions), &[Dimensions::Vec3], &[F32])?;
        self.check_accessor(primitive.get(&Semantic::Normals), &[Dimensions::Vec3], &[F32])?;
        self.check_accessor(
            primitive.get(&Semantic::TexCoords(uv_set)),
            &[Dimensions::Vec2],
            &[F32, U8, U16],
        )?;
        self.check_accessor(
            primitive.get(&Semantic::Colors(0)),
            &[Dimensions::Vec3, Dimensions::Vec4],
            &[F32, U8, U16],
        )?;
        self.check_accessor(primitive.indices(), &[Dimensions::Scalar], &[U8, U16, U32])?;
        let image =
            material.base_color_texture().and_then(|texture| self.load_image(texture.texture().source()));

        let reader = primitive.reader(|buffer| self.buffers.get(buffer.index()).map(|bytes| &**bytes));
        let mut normals = reader.read_normals().into_iter().flatten();
        let mut uvs = reader.read_tex_coords(uv_set).into_iter().flat_map(|uvs| uvs.into_f32());
        let mut colors = reader.read_colors(0).into_iter().flat_map(|colors| colors.into_rgba_f32());
        let normal_matrix = transform.inverse_or_zero().transpose();
        let vertex = |position: [f32; 3]| Vertex {
            position: transform.transform_point3(position.into()),
            normal: normals
                .next()
                .map_or(Vec3::ZERO, |normal| (normal_matrix * Vec3::from(normal).extend(0.0)).truncate()),
            uv: uvs.next().unwrap_or_default().into(),
            color: colors.next().map_or(Vec4::ONE, Vec4::from) * Vec4::from(material.base_color_factor()),
        };
        let vertices: Vec<_> = reader.read_positions().into_iter().flatten().map(vertex).collect();
        let indices: Vec<u32> = reader
            .read_indices()
            .map_or((0..vertices.len() as u32).collect(), |indices| indices.into_u32().collect());
        let faces: Vec<[u32; 3]> = match primitive.mode() {
            Mode::Triangles => indices.as_chunks().0.into(),
            Mode::TriangleStrip => indices
                .windows(3)
                .enumerate()
                .map(|(index, face)| [face[0], face[1 + index % 2], face[2 - index % 2]])
                .collect(),
            Mode::TriangleFan => {
                indices.windows(2).skip(1).map(|edge| [indices[0], edge[0], edge[1]]).collect()
            }
            _ => Vec::new(),
        };
        let is_mirrored = transform.determinant() < 0.0;
        faces.into_iter().try_for_each(|[a, b, c]| {
            self.model.add_triangle(&vertices, if is_mirrored { [a, c, b] } else { [a, b, c] }, image)
        })
    }
}
